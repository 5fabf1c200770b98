using KspMcp.Core.Crafts;

namespace KspMcp.Core.Science;

/// <summary>What a spell of work may do. All else is left alone.</summary>
internal sealed record ScienceOrders
{
    // Shares of the batteries' capacity that sending leaves: for turns in the dark, or only to stay alive.
    private const double FlyingReserve = 0.4, LeastReserve = WireLimits.SendingReserve;

    public bool Runs { get; init; }

    /// <summary>A result may be thrown away, to free its instrument for a better one.</summary>
    public bool Replaces { get; init; }

    /// <summary>The results in the instruments that are named are thrown away.</summary>
    public bool Discards { get; init; }

    public bool Collects { get; init; }
    public bool Restores { get; init; }
    public bool FeedsLab { get; init; }
    public bool Researches { get; init; }
    public bool SendsResearch { get; init; }

    public SendingRule Sending { get; init; } = SendingRule.Never;

    /// <summary>Nobody will go outside for results before their parts are dropped.</summary>
    public bool IsLastChance { get; init; }

    public ScienceChoice Choice { get; init; } = new();

    /// <summary>
    /// What is not chosen is left alone. Otherwise the choice only comes on top of all that is worth it.
    /// </summary>
    public bool IsOnlyChoice { get; init; }

    /// <summary>For a kerbal outside.</summary>
    public IReadOnlyList<Errand> Errands { get; init; } = [];

    public MissionOutlook Outlook { get; init; } = new();

    public bool HasChoice => Choice.Experiment is not null || Choice.PartId is not null;

    /// <summary>
    /// A kerbal outside touches other vessels only when told to, since taking a result may spend a part.
    /// </summary>
    public bool Reaches => Errands.Count > 0 || (IsOnlyChoice && (Collects || Restores));

    public double Reserve => Outlook.FliesOn && Sending != SendingRule.All ? FlyingReserve : LeastReserve;

    /// <summary>All that is worth doing.</summary>
    public static ScienceOrders ForMission(MissionOutlook outlook) => new()
    {
        Runs = true,
        Replaces = true,
        Collects = true,
        Restores = true,
        FeedsLab = true,
        Sending = SendingRule.AsNeeded,
        Outlook = outlook,
    };

    public bool Chooses(CraftPart part, string experimentId) =>
        HasChoice && (Choice.PartId ?? part.Id) == part.Id && (Choice.Experiment ?? experimentId) == experimentId;

    public bool Allows(CraftPart part, string experimentId) =>
        !(IsOnlyChoice && HasChoice) || Chooses(part, experimentId);
}
