using KspMcp.Core.Maths;

namespace KspMcp.Core.Hosting;

/// <summary>What a launch site and its editor allow. A limit that the save does not have is infinite.</summary>
/// <param name="MaxSize">Metres: width, height and length.</param>
public readonly record struct FacilityLimits(double MaxParts, double MaxMass, Vec3 MaxSize)
{
    private const double Unlimited = double.PositiveInfinity;

    public static FacilityLimits None => new(Unlimited, Unlimited, new Vec3(Unlimited, Unlimited, Unlimited));
}

/// <summary>The rules of the open save.</summary>
/// <param name="Funds">Null in a game that has none, as is <paramref name="Science"/>.</param>
/// <param name="NeedsAntenna">CommNet is on, so a probe that is out of touch cannot be flown.</param>
public sealed record SaveRules(
    double? Funds,
    double? Science,
    FacilityLimits Vab,
    FacilityLimits Sph,
    bool NeedsAntenna)
{
    public static SaveRules Sandbox { get; } = new(null, null, FacilityLimits.None, FacilityLimits.None, false);

    /// <summary>They count only with <see cref="NeedsAntenna"/>.</summary>
    public CommRules Comms { get; init; } = new();

    public bool AllowsPumping { get; init; } = true;

    /// <summary>Groups 1 to 10. Gear, brakes, lights and abort always answer.</summary>
    public bool AllowsNumberedGroups { get; init; } = true;

    /// <summary>Null outside a career.</summary>
    public double? Reputation { get; init; }

    /// <summary>The difficulty's multiplier on science that is earned.</summary>
    public double ScienceGain { get; init; } = 1;

    /// <summary>An earlier state of the game may be brought back.</summary>
    public bool AllowsQuickload { get; init; } = true;

    /// <summary>Otherwise a kerbal may go outside only on the home world's surface.</summary>
    public bool AllowsEvaAnywhere { get; init; } = true;

    public bool AllowsFlags { get; init; } = true;
    public bool AllowsSamples { get; init; } = true;

    /// <summary>In science. Like the next two, it is infinite where there is no limit.</summary>
    public double MaxNodeCost { get; init; } = double.PositiveInfinity;

    public double MaxCrew { get; init; } = double.PositiveInfinity;

    /// <summary>That are active at once.</summary>
    public double MaxContracts { get; init; } = double.PositiveInfinity;
}
