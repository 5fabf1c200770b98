namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>
/// Finds out whether a control works the way round that was expected, by correlating what was asked of it with what
/// was seen. Which way the game calls forward, for a control part that points up, is not documented.
/// </summary>
/// <param name="enough">How much must have been asked, summed over time, before it judges.</param>
public sealed class SenseCheck(double enough)
{
    // The share of what was asked that must be seen, one way or the other, for a verdict.
    private const double Clear = 0.2;

    // Seconds that a control takes to swing across, in which what is seen is still the answer to the old sign.
    private const double Swing = 1.5;

    private double asked, seen, swinging;
    private bool isSettled;

    /// <summary>1, or −1 if the control must be reversed.</summary>
    public double Sign { get; private set; } = 1;

    /// <returns>Whether it has just reversed the sign.</returns>
    public bool Observe(double expected, double measured, double step)
    {
        swinging -= step;
        if (isSettled || swinging > 0) return false;
        asked += Math.Abs(expected) * step;
        seen += Math.Sign(expected) * measured * step;
        if (asked < enough) return false;
        var share = seen / asked;
        (asked, seen) = (0, 0);
        isSettled = share > Clear;
        if (share > -Clear) return false;
        (Sign, swinging) = (-Sign, Swing);
        return true;
    }
}
