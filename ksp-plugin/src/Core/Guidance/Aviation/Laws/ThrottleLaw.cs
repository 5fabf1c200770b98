using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>Holds a speed by asking for the thrust that there is, plus what the acceleration lacks.</summary>
public static class ThrottleLaw
{
    // Per second, and the most m/s² by which it changes its speed.
    private const double SpeedGain = 0.2, MostAcceleration = 3;

    // Seconds in which a slow jet is driven to the thrust that is wanted.
    private const double ResponseTime = 1.5;

    // The share of what lacks that a rocket is asked for, since the measure of it is some steps old.
    private const double InstantShare = 0.25;

    /// <param name="error">m/s by which it should be faster.</param>
    /// <param name="acceleration">m/s² by which its speed grows.</param>
    /// <param name="push">m/s² that the engines give now, and then at full throttle.</param>
    /// <param name="spoolSpeed">Per second; null for engines that answer at once.</param>
    public static double Throttle(double error, double acceleration, double push, double fullPush, double? spoolSpeed)
    {
        if (fullPush <= 0) return error > 0 ? 1 : 0;
        var lacking = Scalar.Clamp(SpeedGain * error, -MostAcceleration, MostAcceleration) - acceleration;
        var lead = spoolSpeed is { } rate ? Math.Max(1, 1 / (rate * ResponseTime)) : InstantShare;
        return Scalar.Clamp((push + lead * lacking) / fullPush, 0, 1);
    }
}
