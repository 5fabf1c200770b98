using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>
/// How a vessel would pass a neighbour. Their relative motion is integrated under the thrust, and the gradient of
/// gravity between them (Curtis, Orbital Mechanics for Engineering Students, §7.3).
/// </summary>
/// <param name="Offset">From the neighbour to the vessel, as is the velocity.</param>
/// <param name="Reach">Metres between their centres within which they may touch.</param>
/// <param name="Up">Away from the body.</param>
/// <param name="Gradient">μ/r³, per second squared.</param>
public readonly record struct Passing(Vec3 Offset, Vec3 Velocity, double Reach, Vec3 Up, double Gradient)
{
    /// <summary>m/s of closing that is no more than a nudge.</summary>
    public const double Nudge = 0.3;

    /// <summary>Metres beyond which a vessel is no neighbour: the game flies it on rails.</summary>
    public const double Range = 2500;

    // m/s at which two that are within reach may slide past each other.
    private const double Sliding = 2;

    // Radians from the line between them within which the vessel counts as leaving.
    private const double Leaving = 60 * Scalar.Degree;

    // Seconds that are looked ahead, and in one step.
    private const double Horizon = 90, Step = 0.25;

    /// <param name="gain">The velocity that a burn would add.</param>
    /// <param name="acceleration">m/s² of that burn.</param>
    /// <param name="delay">Seconds of coast before it.</param>
    public bool IsClear(Vec3 gain, double acceleration, double delay = 0)
    {
        var (offset, velocity) = (Offset, Velocity);
        for (var time = 0.0; time < delay + Horizon && offset.Length < Range; time += Step)
        {
            var push = time < delay ? Vec3.Zero : gain.LimitedTo(acceleration * Step);
            gain -= push;
            var change = push + (Up * (3 * offset.Dot(Up)) - offset) * (Gradient * Step);
            var mean = velocity + change / 2;
            if (Strikes(offset, mean)) return false;
            offset += mean * Step;
            velocity += change;
        }
        return true;
    }

    private bool Strikes(Vec3 offset, Vec3 velocity)
    {
        var closing = -velocity.Dot(offset.Unit);
        var isHarmless = closing < Nudge && (velocity.Length < Sliding || velocity.AngleTo(offset) < Leaving);
        if (isHarmless) return false;
        var toNearest = Scalar.Clamp(-offset.Dot(velocity) / velocity.LengthSquared, 0, Step);
        return (offset + velocity * toNearest).Length < Reach;
    }
}
