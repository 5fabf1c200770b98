using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Hosting;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>The game's base figures for a kind of contract.</summary>
/// <param name="Days">To its deadline; null for none.</param>
internal sealed record Terms(
    double Advance, double Funds, double Science, double Reputation, double ReputationPenalty, double? Days);

/// <summary>One offer while it is drawn up.</summary>
/// <param name="Open">The contracts that are offered or active.</param>
/// <param name="GivenBody">A scenario has asked for one there, whatever the career has done.</param>
internal sealed record Draft(
    string Id,
    int Prestige,
    Dice Dice,
    SimHost Host,
    Programme Programme,
    IReadOnlyList<ContractRow> Open,
    Body? GivenBody)
{
    public const double Day = 21_600;

    private const int LongestOffer = 7;

    // An agency pays from this share of the usual funds to that.
    private const double MeanestAgency = 0.85, KindestAgency = 1.15;

    public Body Home => Host.Home;
    public double Gain => Programme.Difficulty.GainMultiplier;

    public static ConditionRow Condition(ConditionKind kind) => new() { Kind = kind, State = ConditionState.Unmet };

    public bool Has(Feat feat, Body body) => Programme.Milestones.Has(feat, body);

    /// <summary>A scenario's offers ask for any part.</summary>
    public bool Knows(Func<PartInfo, bool> isIt) => GivenBody is not null
        || Host.Catalogue.Parts.Any(part => !part.Hidden && isIt(part) && Programme.Research.Has(part.Tech));

    public bool Knows(string part) => Host.Catalogue.Find(part) is { } info && Programme.Research.Has(info.Tech);

    /// <summary>One of the planets and moons where that has been done; null if there is none.</summary>
    public Body? BodyWith(Feat feat, bool mayBeHome = true)
    {
        if (GivenBody is not null) return GivenBody;
        var bodies =
            Host.Bodies.Where(body => body.Parent is not null && Has(feat, body) && (mayBeHome || body != Home));
        return bodies.ToList() is { Count: > 0 } found ? Dice.Pick(found) : null;
    }

    /// <summary>What a base figure in funds comes to there.</summary>
    public double FundsAt(Body body, double funds) =>
        Math.Round(funds * Contracts.Prestige.Factor(Prestige) * RecoveryValues.Of(body.Name) * Gain);

    /// <summary>A new name, which the roster keeps free until the offer is taken or gone.</summary>
    public string NewName() => Programme.Astronauts.Enrol(Kerbal.Pilot, KerbalType.Unowned).Name;

    /// <param name="scale">On the base figures, for how hard this one is.</param>
    public ContractRow Offer(
        ContractKind kind, string goal, Body body, Terms terms, IEnumerable<ConditionRow> conditions, double scale = 1)
    {
        var fundsScale = scale * Dice.Between(MeanestAgency, KindestAgency);
        var prestige = Contracts.Prestige.Factor(Prestige);
        var loss = Programme.Difficulty.LossMultiplier;
        var advance = FundsAt(body, terms.Advance * fundsScale);
        return new ContractRow
        {
            Id = Id,
            Kind = kind,
            Goal = goal,
            State = ContractState.Offered,
            Prestige = Prestige,
            Advance = advance,
            Funds = FundsAt(body, terms.Funds * fundsScale),
            Science = Math.Round(terms.Science * scale * prestige * Gain),
            Reputation = Math.Round(terms.Reputation * Math.Min(1, scale) * prestige * Gain),
            FundsPenalty = advance,
            ReputationPenalty = Math.Round(terms.ReputationPenalty * Math.Min(1, scale) * prestige * loss),
            ExpiresUt = Host.Ut + Dice.Whole(1, LongestOffer) * Day,
            TimeAllowed = terms.Days * Day * RecoveryValues.Of(body.Name),
            Conditions = [.. conditions],
        };
    }
}
