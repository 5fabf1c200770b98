using KspMcp.Core.Guidance.Driving.Laws;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>A probe that is out of touch cannot steer. It waits on its brakes for the ground to turn.</summary>
/// <param name="interrupted">The phase that it goes on with.</param>
public sealed class AwaitingSignal(Rover rover, Phase interrupted) : RoverPhase(rover)
{
    // Solar days after which it gives up, and the share of one for which it warps at a time.
    private const double MostDays = 2, WatchShare = 0.02;

    // Seconds for which the link must have held, so that it does not set off at the very edge of sight.
    private const double Steady = 10;

    private readonly double day = Daylight.SolarDay(rover.State.Body);
    private readonly double beganAt = rover.State.Ut;
    private double lostAt = rover.State.Ut;

    public override string Name => "awaiting_signal";
    public override bool CanWait => true;

    public override Phase Next()
    {
        if (IsOutOfTouch) lostAt = State.Ut;
        if (State.Ut > lostAt + Steady) return interrupted;
        if (lostAt < beganAt + MostDays * day) return this;
        throw new GuidanceFailure(
            FailureCause.NoSignal,
            Invariant($"It has waited {MostDays} days for a link, {Rover.Miss:F0} m from the place."),
            "Put a relay into orbit above it, and start the drive again.");
    }

    public override Demand Fly() => Rover.Stand(until: IsOutOfTouch ? State.Ut + WatchShare * day : null);
}
