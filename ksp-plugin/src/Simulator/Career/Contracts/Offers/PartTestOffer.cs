using KspMcp.Core.Json;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>A part to test, or only to haul, in a situation that suits it. One of the next nodes may lend it.</summary>
internal static class PartTestOffer
{
    // Metres: the lowest altitude of a test in air, the most of the air that one reaches up, and a band in space.
    private const double LowestAltitude = 1000, HighestShare = 0.8, SpaceBand = 10_000, HighestInSpace = 200_000;

    private static readonly Terms Terms = new(18_000, 45_000, 6, 12, 9, Days: 426);

    // By prestige. Each band in air is from that wide to twice that.
    private static readonly double[] HaulOdds = [0.5, 0.25, 0];
    private static readonly double[] AltitudeBands = [4000, 2000, 1000], SpeedBands = [100, 50, 20];

    // With its words, the feat that must come first, and its share of the reward.
    private static readonly Site[] Sites =
    [
        new(Situation.Prelaunch, "at the launch site of", Feat.FirstLaunch, 0.1),
        new(Situation.Landed, "landed on", Feat.FirstLaunch, 0.1),
        new(Situation.Splashed, "splashed down on", Feat.FirstLaunch, 0.2),
        new(Situation.Flying, "in flight over", Feat.FirstLaunch, 0.5),
        new(Situation.SubOrbital, "on a suborbital path over", Feat.ReachSpace, 0.6),
        new(Situation.Orbiting, "in orbit of", Feat.Orbit, 0.75),
    ];

    public static ContractRow? Make(Draft draft)
    {
        var dice = draft.Dice;
        var body =
            draft.Prestige > 0 || draft.GivenBody is not null ? draft.BodyWith(Feat.Orbit) ?? draft.Home : draft.Home;
        var choices = (
            from subject in TestSubjects.Rows
            let info = draft.Host.Catalogue.Find(subject.Name())
            where info is not null && IsWithinReach(info, draft)
            from each in Sites
            where (subject.Texts("situations") ?? []).Contains(each.Situation.ToWire()) && Suits(each, body, draft)
            select (subject, info, each)).ToList();
        if (choices.Count == 0) return null;
        var (row, part, site) = dice.Pick(choices);
        var isHaul = site.Situation >= Situation.Flying && dice.Chance(HaulOdds[draft.Prestige]);
        ConditionRow[] conditions =
        [
            Draft.Condition(isHaul ? ConditionKind.Haul : ConditionKind.Test) with { Parts = [part.Name] },
            Draft.Condition(ConditionKind.Place) with { Body = body.Name },
            Draft.Condition(ConditionKind.Place) with { Situation = site.Situation },
            .. site.Situation == Situation.Flying ? InAir(row, body, draft) : InSpace(site, body, dice),
        ];
        var goal = $"{(isHaul ? "Carry" : "Test")} the {part.Title} {site.Words} {body.Name}";
        return draft.Offer(ContractKind.PartTest, goal, body, Terms, conditions, site.Share);
    }

    private static bool IsWithinReach(PartInfo part, Draft draft)
    {
        var research = draft.Programme.Research;
        var isAsked = draft.Open.SelectMany(row => row.Conditions).Any(each => each.Parts.Contains(part.Name));
        var node = research.Nodes.FirstOrDefault(each => each.Id == part.Tech);
        return !isAsked && node is not null && (node.IsResearched || node.Parents.Any(research.Has));
    }

    private static bool Suits(Site site, Body body, Draft draft) => body == draft.Home
        ? draft.GivenBody is not null || draft.Has(site.After, body)
        : site.Situation == Situation.Orbiting;

    private static ConditionRow Band(ConditionKind kind, double low, double width, double rounding)
    {
        var least = Math.Floor(low / rounding) * rounding;
        return Draft.Condition(kind) with { Min = least, Max = least + Math.Ceiling(width / rounding) * rounding };
    }

    private static ConditionRow[] InAir(JsonFields subject, Body body, Draft draft)
    {
        var (dice, prestige, air) = (draft.Dice, draft.Prestige, body.Atmosphere!);
        var leastDensity = subject.Figures("least_density")[prestige];
        var ceiling = HighestShare * air.Depth;
        while (ceiling > 2 * LowestAltitude && air.Density(ceiling) < leastDensity) ceiling -= LowestAltitude;
        var height = dice.Between(1, 2) * AltitudeBands[prestige];
        var speeds = dice.Between(1, 2) * SpeedBands[prestige];
        var slowest = subject.Figures("least_speed")[prestige];
        var fastest = Math.Max(slowest, subject.Figures("most_speed")[prestige] - speeds);
        var floor = dice.Between(LowestAltitude, Math.Max(LowestAltitude, ceiling - height));
        return
        [
            Band(ConditionKind.Altitude, floor, height, 1000),
            Band(ConditionKind.Speed, dice.Between(slowest, fastest), speeds, 10),
        ];
    }

    private static ConditionRow[] InSpace(Site site, Body body, Dice dice)
    {
        if (site.Situation < Situation.SubOrbital) return [];
        var lowest = body.LowestOrbit + SpaceBand;
        return [Band(ConditionKind.Altitude, dice.Between(lowest, Math.Max(lowest, HighestInSpace)), SpaceBand, 1000)];
    }

    private sealed record Site(Situation Situation, string Words, Feat After, double Share);
}
