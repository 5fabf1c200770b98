namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>A disturbance observer for the final descent: two first-order filters on what each step shows.</summary>
/// <param name="isInAir">Most of its lift is then drag, which falls with the square of the sink at once.</param>
public sealed class VerticalObserver(bool isInAir = false)
{
    // Per second. The lift must follow a parachute that is cut; the ground's rise must not follow every stone.
    private const double LiftRate = 2, RiseRate = 1;

    private (double Climb, double Thrust, double Ground)? last;
    private double meanLift, meanSquare;

    /// <summary>m/s² upward beyond the thrust that the game reports: parachutes, and that thrust's error.</summary>
    public double Lift { get; private set; }

    /// <summary>m/s at which the ground below comes up.</summary>
    public double GroundRise { get; private set; }

    /// <param name="thrust">m/s² upward, which will act until the next update.</param>
    /// <param name="ground">The altitude of the ground below.</param>
    /// <param name="step">Seconds since the last update.</param>
    public void Update(double climb, double thrust, double netGravity, double ground, double step)
    {
        if (last is { } before)
        {
            var unexplained = (climb - before.Climb) / step + netGravity - before.Thrust;
            meanLift += (unexplained - meanLift) * Math.Min(1, LiftRate * step);
            meanSquare += (climb * climb - meanSquare) * Math.Min(1, LiftRate * step);
            Lift = meanLift * (isInAir && meanSquare > 0 ? Math.Min(1, climb * climb / meanSquare) : 1);
            var rise = (ground - before.Ground) / step;
            GroundRise += (rise - GroundRise) * Math.Min(1, RiseRate * step);
        }
        last = (climb, thrust, ground);
    }
}
