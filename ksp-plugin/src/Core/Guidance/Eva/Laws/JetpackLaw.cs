using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva.Laws;

/// <summary>
/// Proportional and integral control of a kerbal's velocity. The integral takes up the error in the jetpack's thrust,
/// which is only inferred from the game's figures.
/// </summary>
public sealed class JetpackLaw
{
    // m/s. A kerbal who hits anything at 3.5 m/s is knocked down.
    private const double Cruise = 3;

    // The share of the spare thrust that a stop is planned with.
    private const double BrakingShare = 0.3;

    // Per second: of speed for each metre left, and of acceleration for each m/s of error. Then per second squared.
    private const double PositionGain = 0.8, VelocityGain = 3, IntegralGain = 1;

    // m/s².
    private const double MostTrim = 0.6;

    private Vec3 trim;

    /// <summary>The speed from which the kerbal can still stop within so many metres.</summary>
    /// <param name="spare">m/s² of thrust beyond the kerbal's weight.</param>
    public static double SpeedFor(double distance, double spare)
    {
        var stoppable = Math.Sqrt(2 * BrakingShare * Math.Max(0, spare) * distance);
        return Math.Min(Cruise, Math.Min(stoppable, PositionGain * distance));
    }

    /// <param name="error">The velocity that is wanted, less the one that there is.</param>
    /// <param name="lift">The acceleration that carries the weight; zero in free fall.</param>
    /// <param name="most">m/s² at full thrust.</param>
    /// <returns>As a share of full thrust. Staying up comes before going anywhere.</returns>
    public Vec3 Thrust(Vec3 error, Vec3 lift, double most, double step)
    {
        if (most <= 0) return Vec3.Zero;

        var wanted = (error * VelocityGain + lift + trim) / most;
        if (wanted.Length <= 1)
        {
            trim = (trim + error * (IntegralGain * step)).LimitedTo(MostTrim);
            return wanted;
        }

        var up = lift.Unit;
        var vertical = Scalar.Clamp(wanted.Dot(up), -1, 1);
        return up * vertical + wanted.Across(up).LimitedTo(Math.Sqrt(1 - vertical * vertical));
    }
}
