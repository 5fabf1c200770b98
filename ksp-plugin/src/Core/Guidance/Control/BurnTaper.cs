using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>The thrust of a vessel that cannot be steered, and whose throttle is full or off.</summary>
/// <param name="Direction">In the inertial frame.</param>
/// <param name="ShortestTap">Seconds.</param>
public readonly record struct HeldThrust(Vec3 Direction, double ShortestTap);

/// <summary>
/// Velocity-to-be-gained steering (Battin, An Introduction to the Mathematics and Methods of Astrodynamics, §11.5),
/// with an exact end. It thrusts along the velocity that is still to be gained. As that runs out it eases the
/// throttle, so that what is left decays exponentially, and it stops chasing the direction.
/// </summary>
public sealed class BurnTaper
{
    // Seconds: the time constant of the decay. It is long beside the delay of a command, so nothing overshoots.
    private const double TimeConstant = 0.4;

    // m/s left at which the engine is cut. In low orbit this moves an apsis by 6 m.
    private const double Cutoff = 0.005;

    // A burn that is itself only a few times that is a trim. It may leave this share of itself, or else these m/s.
    private const double TrimShare = 0.1, FinestCutoff = 0.0002;

    // Below this many m/s, small errors across the burn swing its direction faster than a vessel can follow.
    private const double HoldDirectionBelow = 1;

    // Radians from a held thrust beyond which what is left to gain is no longer followed.
    private const double HoldDirectionBeyond = 5 * Scalar.Degree;

    private Vec3 direction;
    private bool hasLit;
    private double? cutoff;

    public bool IsDone { get; private set; }

    /// <summary>The throttle that would give what is left within the time constant.</summary>
    /// <param name="acceleration">m/s² at full throttle.</param>
    public static double Throttle(double deltaV, double acceleration) =>
        acceleration > 0 ? Scalar.Clamp(deltaV / (TimeConstant * acceleration), 0, 1) : 1;

    /// <param name="toGain">The wanted velocity less the present one.</param>
    /// <param name="acceleration">m/s² at full throttle.</param>
    /// <param name="isThrusting">The engines are giving thrust now.</param>
    /// <param name="held">With it, the burn gains what lies along that thrust, and leaves the rest.</param>
    public Demand Fly(Vec3 toGain, double acceleration, bool isThrusting, HeldThrust? held = null)
    {
        hasLit |= isThrusting;
        var holdsDirection = hasLit && toGain.Length <= HoldDirectionBelow && direction.LengthSquared > 0;
        if (!holdsDirection) direction = toGain.Unit;
        if (hasLit && held is { } thrust && direction.AngleTo(thrust.Direction) > HoldDirectionBeyond)
            direction = thrust.Direction;
        var left = toGain.Dot(direction);
        cutoff ??= Scalar.Clamp(TrimShare * left, FinestCutoff, Cutoff);
        IsDone = left < cutoff || left < acceleration * held?.ShortestTap / 2;
        return new Demand(direction, IsDone ? 0 : Throttle(left, acceleration), AlignFirst: true);
    }
}
