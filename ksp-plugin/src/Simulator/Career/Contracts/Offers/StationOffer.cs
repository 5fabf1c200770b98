using KspMcp.Core.Hosting;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>A new station in orbit. A higher prestige asks for more seats, and more often for more besides.</summary>
internal static class StationOffer
{
    private const int FewestSeats = 5, SeatsPerPrestige = 3;
    private const double HoldSeconds = 10;

    // On the reward, for each thing that it asks besides.
    private const double PerRequest = 0.15;

    private static readonly Terms Terms = new(32_000, 83_000, 0, 18, 9, Days: 2982);

    // By prestige.
    private static readonly double[] PartOdds = [0.2, 0.3, 0.4], OtherOdds = [0.05, 0.1, 0.15];
    private static readonly double[] Fuel = [2000, 4000, 6000];

    public static ContractRow? Make(Draft draft)
    {
        var canBeBuilt = draft.Knows(part => part.IsDockingPort) && draft.Knows(part => part.Power.Solar > 0);
        if (!canBeBuilt || draft.BodyWith(Feat.Orbit) is not { } body) return null;
        var requests = Requests(draft).ToList();
        var seats = FewestSeats + draft.Dice.Whole(0, SeatsPerPrestige * draft.Prestige);
        ConditionRow[] conditions =
        [
            Draft.Condition(ConditionKind.Equipment) with { Systems = ["Antenna", "Generator", "Dock"], IsNew = true },
            Draft.Condition(ConditionKind.Seats) with { Min = seats },
            .. requests,
            Draft.Condition(ConditionKind.Place) with { Body = body.Name, Situation = Situation.Orbiting },
            Draft.Condition(ConditionKind.Stability) with { Min = HoldSeconds },
        ];
        var goal = $"Build a new station in orbit of {body.Name}";
        return draft.Offer(ContractKind.Station, goal, body, Terms, conditions, 1 + PerRequest * requests.Count);
    }

    private static IEnumerable<ConditionRow> Requests(Draft draft)
    {
        var (dice, prestige) = (draft.Dice, draft.Prestige);
        foreach (var part in new[] { "Large.Crewed.Lab", "cupola" })
        {
            if (draft.Knows(part) && dice.Chance(PartOdds[prestige]))
                yield return Draft.Condition(ConditionKind.Part) with { Parts = [part] };
        }
        if (dice.Chance(OtherOdds[prestige]))
            yield return Draft.Condition(ConditionKind.Resource) with { Name = "LiquidFuel", Min = Fuel[prestige] };
        if (dice.Chance(OtherOdds[prestige]))
            yield return Draft.Condition(ConditionKind.Crew) with { Name = Kerbal.Pilot, Min = 1 };
    }
}
