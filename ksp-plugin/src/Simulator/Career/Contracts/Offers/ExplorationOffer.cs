using KspMcp.Core.Orbits;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>The four contracts of a new career; and then the next feats, at home and at the nearest new body.</summary>
internal static class ExplorationOffer
{
    // A feat's funds before its score, and the share of the contract's own reward that is paid in advance.
    private const double BaseFunds = 32_000, AdvanceShare = 0.35;

    // By prestige, before the score.
    private static readonly double[] BaseScience = [4, 4, 6], BaseReputation = [8, 8, 10];

    private static readonly Starter[] Starters =
    [
        new(Feat.FirstLaunch, "Launch a first vessel", 0, new Reward(3200, 1, 1)),
        new(Feat.Science, "Bring home science from {0}", 0, new Reward(6400, 1, 2)),
        new(Feat.ReachSpace, "Leave the atmosphere", 1, new Reward(32_000, 4, 8)),
        new(Feat.Orbit, "Orbit {0}", 2, new Reward(48_000, 6, 10)),
    ];

    private static readonly Feat[][] AtHome =
        [[Feat.OrbitReturn], [Feat.Spacewalk], [Feat.Rendezvous], [Feat.Docking]];

    private static readonly Feat[][] Away =
    [
        [Feat.Flyby, Feat.Science, Feat.FlybyReturn],
        [Feat.Orbit, Feat.OrbitReturn],
        [Feat.Landing, Feat.LandingReturn],
        [Feat.SurfaceEva, Feat.FlagPlant],
    ];

    public static ContractRow? Make(Draft draft)
    {
        var open =
            draft.Open.Where(row => row.Kind == ContractKind.Exploration).SelectMany(row => row.Conditions).ToList();
        var home = draft.Home;
        var starter = Starters.FirstOrDefault(each =>
            !draft.Has(each.Feat, home) && !open.Exists(row => row.Feat == each.Feat && row.Body == home.Name));
        if (starter is not null)
        {
            var goal = starter.Goal.Replace("{0}", home.Name);
            return Offer(draft with { Prestige = starter.Prestige }, goal, home, [(starter.Feat, starter.Reward)]);
        }
        if (!draft.Has(Feat.Orbit, home)) return null;
        if (!open.Exists(row => row.Body == home.Name) && Next(draft, home, AtHome) is { } offer) return offer;
        if (open.Exists(row => row.Body != home.Name)) return null;
        var others = draft.Host.Bodies.Where(body => body != home && body.Parent is not null);
        var nearestFirst = others.OrderBy(body => body.Parent != home).ThenBy(body => RecoveryValues.Of(body.Name));
        return nearestFirst.Select(body => Next(draft, body, Away)).FirstOrDefault(each => each is not null);
    }

    private static ContractRow? Next(Draft draft, Body body, Feat[][] groups)
    {
        bool IsToDo(Feat feat) => !draft.Has(feat, body) && (body.HasSurface || !IsOnTheGround(feat));
        var feats = groups.Select(group => group.Where(IsToDo).ToList()).FirstOrDefault(group => group.Count > 0);
        if (feats is null) return null;
        var goal = $"Explore {body.Name}: {string.Join(", ", feats.Select(feat => feat.ToWire().Replace('_', ' ')))}";
        return Offer(draft, goal, body, feats.ConvertAll(feat => (feat, RewardOf(feat, body, draft.Prestige))));
    }

    private static bool IsOnTheGround(Feat feat) =>
        feat is Feat.Landing or Feat.LandingReturn or Feat.SurfaceEva or Feat.FlagPlant;

    private static Reward RewardOf(Feat feat, Body body, int prestige)
    {
        var score = feat switch
        {
            Feat.Flyby or Feat.FlybyReturn => 1,
            Feat.Landing or Feat.LandingReturn => 1.5,
            Feat.Science or Feat.Spacewalk or Feat.SurfaceEva or Feat.FlagPlant => 0.6,
            _ => 0.8,
        };
        var funds = BaseFunds * Prestige.Factor(prestige) * RecoveryValues.Of(body.Name) * score;
        return new Reward(
            funds, Math.Floor(BaseScience[prestige] * score), Math.Floor(BaseReputation[prestige] * score));
    }

    /// <summary>Each feat pays, and the contract pays their sum again.</summary>
    private static ContractRow Offer(Draft draft, string goal, Body body, List<(Feat Feat, Reward Reward)> feats)
    {
        var conditions = feats.ConvertAll(each => Draft.Condition(ConditionKind.Feat) with
        {
            Feat = each.Feat,
            Body = body.Name,
            Funds = Math.Round(each.Reward.Funds * draft.Gain),
            Science = each.Reward.Science * draft.Gain,
            Reputation = each.Reward.Reputation * draft.Gain,
        });
        var funds = conditions.Sum(each => each.Funds);
        var advance = Math.Round(AdvanceShare * funds);
        return draft.Offer(ContractKind.Exploration, goal, body, new Terms(0, 0, 0, 0, 0, Days: null), conditions) with
        {
            Advance = advance,
            Funds = funds - advance,
            FundsPenalty = advance,
            Science = conditions.Sum(each => each.Science),
            Reputation = conditions.Sum(each => each.Reputation),
            IsBinding = true,
        };
    }

    private sealed record Starter(Feat Feat, string Goal, int Prestige, Reward Reward);
}
