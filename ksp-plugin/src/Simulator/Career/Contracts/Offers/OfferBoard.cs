using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Stock;
using static System.FormattableString;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>
/// Decides what is offered next: exploration always, and more of the rest as the reputation grows. No source tells how
/// the game draws its offers, so this follows what players see.
/// </summary>
internal sealed class OfferBoard
{
    // Offers besides exploration: at first, for each so much reputation, and at the most.
    private const int FewestOffers = 4, MostOffers = 9;
    private const double ReputationPerOffer = 30;
    private const int MostOfAKind = 2;

    // The reputation at which the odds of a significant and of an exceptional offer are at their most, and those odds.
    private const double FullySignificant = 100, FullyExceptional = 400;
    private const double MostSignificant = 0.4, MostExceptional = 0.25;

    // Keeps the draws of one seed's offers apart from those of the next seed's.
    private const long SeedStride = 1_000_003;

    private const int MostAsked = 50;

    private static readonly Dictionary<ContractKind, Func<Draft, ContractRow?>> Makers = new()
    {
        [ContractKind.Satellite] = SatelliteOffer.Make,
        [ContractKind.Rescue] = PassengerOffers.Rescue,
        [ContractKind.Tourism] = PassengerOffers.Tour,
        [ContractKind.Science] = ErrandOffers.Science,
        [ContractKind.Flag] = ErrandOffers.Flag,
        [ContractKind.Station] = StationOffer.Make,
        [ContractKind.PartTest] = PartTestOffer.Make,
        [ContractKind.Survey] = SurveyOffer.Make,
    };

    private readonly SimHost host;
    private readonly Programme programme;

    // What a scenario has asked for, and has not been offered yet.
    private readonly Queue<JsonFields> asked;

    // A scenario that lists its offers gets no others.
    private readonly bool isScripted;
    private int count;

    public OfferBoard(SimHost host, Programme programme, JsonFields json)
    {
        this.host = host;
        this.programme = programme;
        count = json.Integer("offers_made", 0) ?? 0;
        isScripted = json.Source["offers"] is not null;
        asked = new(json.Each("offers"));
        if (asked.Count > MostAsked) throw json.Wrong("offers", Invariant($"at most {MostAsked}"));
        foreach (var wish in asked) Check(wish);
    }

    /// <returns>Null if there are enough.</returns>
    public ContractRow? Next(IReadOnlyList<ContractRow> rows)
    {
        var open = rows.Where(row => row.State is ContractState.Offered or ContractState.Active).ToList();
        var dice = DiceOf(count + 1);
        var draft =
            new Draft(Invariant($"contract-{count + 1}"), DrawPrestige(dice), dice, host, programme, open, null);
        var offer = isScripted ? AsAsked(draft) : ExplorationOffer.Make(draft) ?? Drawn(draft);
        if (offer is not null) count++;
        return offer;
    }

    /// <summary>For what is drawn when it is accepted.</summary>
    public Dice DiceFor(ContractRow contract) =>
        DiceOf(-contract.Id.Aggregate(0L, (sum, letter) => 10 * sum % SeedStride + letter));

    public void WriteTo(JsonObject json)
    {
        json["offers_made"] = count;
        if (isScripted) json["offers"] = asked.Select(wish => wish.Source).ToList();
    }

    private Dice DiceOf(long number) => new(unchecked(host.Scatter.Seed * SeedStride + number));

    private void Check(JsonFields wish)
    {
        wish.AllowOnly("kind", "body", "prestige");
        wish.Integer("prestige", 0, Prestige.Highest);
        if (host.Require(wish.Text("body") ?? host.Home.Name).Parent is null)
            throw wish.Wrong("body", "a planet or a moon");
        if (wish.Choice<ContractKind>("kind") is not { } kind || !Makers.ContainsKey(kind))
            throw wish.Wrong("kind", $"one of {string.Join(", ", Makers.Keys.Select(each => each.ToWire()))}");
    }

    private ContractRow? AsAsked(Draft draft)
    {
        while (asked.Count > 0)
        {
            var wish = asked.Dequeue();
            var body = host.Require(wish.Text("body") ?? host.Home.Name);
            var given = draft with { GivenBody = body, Prestige = wish.Integer("prestige") ?? draft.Prestige };
            if (Makers[wish.Choice<ContractKind>("kind")!.Value](given) is { } offer) return offer;
        }
        return null;
    }

    private ContractRow? Drawn(Draft draft)
    {
        var offers =
            draft.Open.Where(row => row is { State: ContractState.Offered, Kind: not ContractKind.Exploration });
        var wanted =
            Scalar.Clamp(FewestOffers + (programme.Ledger.Reputation ?? 0) / ReputationPerOffer, 1, MostOffers);
        if (offers.Count() + 1 > wanted || !draft.Has(Feat.FirstLaunch, host.Home)) return null;
        var kinds = Makers.Keys.Where(kind => offers.Count(row => row.Kind == kind) < MostOfAKind);
        var shuffled = kinds.OrderBy(_ => draft.Dice.Between(0, 1)).ToList();
        return shuffled.Select(kind => Makers[kind](draft)).FirstOrDefault(offer => offer is not null);
    }

    private int DrawPrestige(Dice dice)
    {
        var reputation = programme.Ledger.Reputation ?? 0;
        var exceptional = MostExceptional * Scalar.Clamp(reputation / FullyExceptional, 0, 1);
        var significant = MostSignificant * Scalar.Clamp(reputation / FullySignificant, 0, 1);
        var draw = dice.Between(0, 1);
        if (draw < exceptional) return Prestige.Highest;
        return draw < exceptional + significant ? 1 : 0;
    }
}
