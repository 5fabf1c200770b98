using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>Kerbals to fetch, and tourists to take along.</summary>
internal static class PassengerOffers
{
    private const double Fare = 13_000;

    private static readonly Terms RescueTerms = new(26_000, 66_000, 0, 15, 15, Days: 2130);
    private static readonly Terms TourTerms = new(0, 0, 0, 20, 10, Days: 2130);

    public static ContractRow? Rescue(Draft draft)
    {
        if (draft.BodyWith(Feat.Orbit) is not { } body) return null;
        var name = draft.NewName();
        ConditionRow[] conditions =
        [
            Draft.Condition(ConditionKind.PickUp) with
            {
                Name = name,
                Body = body.Name,
                Situation = Situation.Orbiting,
            },
            Draft.Condition(ConditionKind.BringHome) with { Name = name },
        ];
        return draft.Offer(
            ContractKind.Rescue, $"Rescue {name} from orbit of {body.Name}", body, RescueTerms, conditions);
    }

    public static ContractRow? Tour(Draft draft)
    {
        var home = draft.Home;
        if (draft.GivenBody is null && !draft.Has(Feat.ReachSpace, home)) return null;
        var body = draft.BodyWith(Feat.Orbit) ?? home;
        Feat[] sights = body == home ? [Feat.Suborbit, Feat.Orbit] : [Feat.Flyby, Feat.Orbit, Feat.Landing];
        var known = sights.Where(feat => feat == sights[0] || IsOffered(feat, body, draft)).ToList();
        var count = draft.Dice.Whole(1, 2 + draft.Prestige);
        var conditions =
            Enumerable.Range(0, count).SelectMany(_ => Ticket(draft.Dice.Pick(known), body, draft)).ToList();
        var goal = Invariant($"Take {count} tourist{(count > 1 ? "s" : "")} to see {body.Name} from space, and back");
        return draft.Offer(ContractKind.Tourism, goal, body, TourTerms, conditions);
    }

    private static bool IsOffered(Feat feat, Body body, Draft draft) =>
        draft.Has(feat, body) || (draft.GivenBody is not null && feat != Feat.Landing);

    private static ConditionRow[] Ticket(Feat feat, Body body, Draft draft)
    {
        var name = draft.NewName();
        var share = feat switch
        {
            Feat.Suborbit => 0.5,
            Feat.Flyby => 0.75,
            Feat.Landing => 1.5,
            _ => 1,
        };
        return
        [
            Draft.Condition(ConditionKind.Tour) with { Name = name, Funds = draft.FundsAt(body, Fare * share) },
            Draft.Condition(ConditionKind.Visit) with { Name = name, Body = body.Name, Feat = feat },
        ];
    }
}
