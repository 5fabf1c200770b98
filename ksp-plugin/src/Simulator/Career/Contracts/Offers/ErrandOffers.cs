namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>Science from a body, and a flag on one.</summary>
internal static class ErrandOffers
{
    private static readonly Terms ScienceTerms = new(9000, 22_000, 3, 6, 3, Days: 2130);
    private static readonly Terms FlagTerms = new(23_000, 58_000, 0, 14, 7, Days: 2130);

    public static ContractRow? Science(Draft draft)
    {
        if (draft.BodyWith(Feat.Orbit) is not { } body) return null;
        var isSurface = body != draft.Home && draft.Has(Feat.Landing, body) && draft.Dice.Chance(0.5);
        var origin = isSurface ? Situation.Landed : Situation.Orbiting;
        var condition = Draft.Condition(ConditionKind.Science) with { Body = body.Name, Situation = origin };
        if (IsAsked(condition, draft)) return null;
        var goal = $"Send or bring science from {(isSurface ? "the surface of" : "space round")} {body.Name}";
        return draft.Offer(ContractKind.Science, goal, body, ScienceTerms, [condition]);
    }

    public static ContractRow? Flag(Draft draft)
    {
        if (draft.BodyWith(Feat.Landing, mayBeHome: false) is not { HasSurface: true } body) return null;
        var condition = Draft.Condition(ConditionKind.Flag) with { Body = body.Name };
        if (IsAsked(condition, draft)) return null;
        return draft.Offer(ContractKind.Flag, $"Plant a flag on {body.Name}", body, FlagTerms, [condition]);
    }

    private static bool IsAsked(ConditionRow wanted, Draft draft) => draft.Open
        .SelectMany(row => row.Conditions)
        .Any(each => (each.Kind, each.Body, each.Situation) == (wanted.Kind, wanted.Body, wanted.Situation));
}
