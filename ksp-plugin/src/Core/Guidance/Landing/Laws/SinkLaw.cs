using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>
/// The final descent's vertical law. It tracks the <see cref="SinkProfile"/>, with the profile's deceleration fed
/// forward, and sinks more slowly while there is still drift to take out.
/// </summary>
/// <param name="Height">Metres from the feet to the ground.</param>
/// <param name="Climb">m/s upward.</param>
/// <param name="Drift">m/s over the ground.</param>
public readonly record struct SinkLaw(SinkProfile Profile, double Height, double Climb, double Drift)
{
    // Metres kept under the feet while it drifts, and more for each m/s of that: the ground is not level.
    private const double HoverHeight = 1, HeightPerDrift = 1;

    // Seconds by which the drift should have ended before the height has.
    private const double SettlingMargin = 1;

    // Too low for its drift, it climbs back in this many seconds, at no more than this share of the drift.
    private const double RecoveryTime = 2, RecoverySlope = 1.0 / 3;

    // Per second: the most gain on the error in sink, which an engine that spools can still follow.
    private const double MostGain = 1.2;

    // Time constants that fit into the time to the ground. High up, that mends an error gently, which keeps the thrust
    // steady for the horizontal law.
    private const double TimeConstants = 3;

    /// <summary>Metres that it may sink before the drift has to be gone; negative if it is too low.</summary>
    private double Room => Height - HoverHeight - HeightPerDrift * Drift;

    /// <summary>m/s downward that do not reach the ground before the drift has ended.</summary>
    /// <param name="settlingTime">Seconds until the drift has ended.</param>
    /// <param name="groundRise">m/s at which the ground below comes up.</param>
    public double SinkWhileDrifting(double settlingTime, double groundRise)
    {
        // A steady stop covers the room at half of the sink that it starts from.
        var allowed = Room > 0
            ? 2 * Room / (settlingTime + SettlingMargin)
            : Math.Max(Room / RecoveryTime, -RecoverySlope * Drift);
        return Math.Min(Profile.SinkAt(Height), allowed) - Math.Max(0, groundRise);
    }

    /// <summary>The net m/s² upward that tracks a sink.</summary>
    /// <param name="leastGain">Per second.</param>
    public double Acceleration(double sink, double leastGain)
    {
        var timeToGround = Math.Max(Room, 1) / Math.Max(Math.Abs(sink), -Climb);
        var gain = Scalar.Clamp(TimeConstants / timeToGround, leastGain, MostGain);
        return FeedForward(sink) + gain * (-sink - Climb);
    }

    /// <summary>The profile's own deceleration, in the measure that the vessel has caught up with its sink.</summary>
    private double FeedForward(double sink)
    {
        if (Height <= Profile.SteadyHeight || sink <= 0) return 0;
        var caughtUp = Scalar.Clamp(-Climb / sink, 0, 1);
        return caughtUp * Math.Min(Profile.Deceleration, sink * sink / (2 * (Height - Profile.SteadyHeight)));
    }
}
