using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance;

/// <summary>What a phase wants of its pilot for one step.</summary>
/// <param name="Direction">Where the vessel should point, in the inertial frame.</param>
/// <param name="Throttle">Of the engines, from 0 to 1.</param>
/// <param name="AlignFirst">Hold the throttle back until the vessel points there.</param>
/// <param name="CoastUntil">A time before which nothing will be asked, so that warp is safe.</param>
public readonly record struct Demand(
    Vec3 Direction, double Throttle, bool AlignFirst = false, double? CoastUntil = null)
{
    /// <summary>On the vessel's axes: what is to point along the direction. By default it is the thrust.</summary>
    public Vec3? Axis { get; init; }

    /// <summary>Completes the attitude. Without it, the vessel only stops rolling.</summary>
    public RollTarget? Roll { get; init; }

    /// <summary>The stick for RCS, which is on for as long as this is given.</summary>
    public Vec3? Translation { get; init; }

    /// <summary>Without it, the wheels roll freely and the brakes stay as they are.</summary>
    public WheelDemand? Wheels { get; init; }

    /// <summary>For a kerbal outside, who takes nothing else of it.</summary>
    public Eva.KerbalDemand? Kerbal { get; init; }

    /// <summary>Fire the stages down to this one, spent or not.</summary>
    public int? JettisonTo { get; init; }

    public bool LocksStaging { get; init; }

    /// <summary>Nothing delicate is due for some seconds, so physics warp may be used where rails cannot.</summary>
    public bool IsSteady { get; init; }
}

/// <summary>A second axis, which is rolled as near to its direction as the pointing of the first allows.</summary>
/// <param name="Axis">On the vessel's axes: +y, the belly, for level wings.</param>
/// <param name="Direction">In the inertial frame: down, for level wings.</param>
public readonly record struct RollTarget(Vec3 Axis, Vec3 Direction);

/// <param name="Throttle">From −1, full reverse, to 1.</param>
/// <param name="Steering">From −1, full left, to 1.</param>
public readonly record struct WheelDemand(double Throttle, double Steering, bool Brakes = false);
