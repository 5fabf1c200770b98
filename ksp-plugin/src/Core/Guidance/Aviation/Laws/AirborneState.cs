using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>What <see cref="AirAttitudeLaw"/> is told in a step: by axis, and in rad/s² unless it says.</summary>
public readonly record struct AirborneState
{
    public double StepLength { get; init; }

    /// <summary>rad/s.</summary>
    public Vec3 Rate { get; init; }

    /// <summary>rad/s at which the flight path turns.</summary>
    public Vec3 PathRate { get; init; }

    /// <summary>At full stick, from what answers at once: reaction wheels, RCS and gimbals.</summary>
    public Vec3 QuickAuthority { get; init; }

    public Vec3 SurfaceAuthority { get; init; }

    /// <summary>What its surfaces are expected to give now, about all axes.</summary>
    public Vec3 SurfaceTurn { get; init; }

    /// <summary>The share of their travel that its surfaces move in a second.</summary>
    public double SlewRate { get; init; }

    /// <summary>What the model expects of the air, without its damping.</summary>
    public Vec3 Upset { get; init; }

    /// <summary>What that gains for each radian that the nose is turned.</summary>
    public Vec3 Stiffness { get; init; }

    /// <summary>What the last two would gain, if the air acted a whole length further ahead.</summary>
    public Vec3 UpsetByShift { get; init; }

    public Vec3 StiffnessByShift { get; init; }

    /// <summary>For each rad/s.</summary>
    public Vec3 Damping { get; init; }

    /// <summary>The ground holds it about these axes, if any: 1 for each that it does.</summary>
    public Vec3 Held { get; init; }

    /// <summary>It has been clear of the ground for long enough to be measured.</summary>
    public bool IsFree { get; init; }
}
