namespace KspMcp.Core.Guidance.Control;

/// <summary>Makes part throttle out of full and off, with no more than two taps of the key a second.</summary>
public sealed class ThrottleTaps
{
    // Seconds from one tap to the next.
    private const double Cycle = 0.5;

    // Of the end of a burn, each tap gives only this share, since thrust that is still to come has not been counted.
    private const double ClosingShare = 0.6;

    private double beganAt = double.NegativeInfinity;
    private double length;

    /// <summary>0 or 1.</summary>
    /// <param name="isClosing">The throttle is what <see cref="BurnTaper"/> asks, and holds nothing up.</param>
    /// <param name="step">Seconds for which the setting will hold.</param>
    public double Setting(double throttle, bool isClosing, double ut, double step)
    {
        if (throttle <= 0) return 0;
        if (throttle >= 1) return 1;
        if (ut - beganAt >= Cycle)
        {
            beganAt = ut;
            length = Math.Max(step, throttle * Cycle * (isClosing ? ClosingShare : 1));
        }
        return ut - beganAt < length - step / 2 ? 1 : 0;
    }
}
