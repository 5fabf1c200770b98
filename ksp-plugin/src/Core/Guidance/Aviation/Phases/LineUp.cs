using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>Turns round at walking pace, until it points along the strip.</summary>
public sealed class LineUp(Aircraft aircraft, Strip strip, Func<Phase> then) : GroundPhase(aircraft, strip)
{
    // m/s, and radians off its course at which the run may begin.
    private const double TaxiSpeed = 3, Aligned = 5 * Scalar.Degree;

    // Seconds that a turn may take.
    private const double Patience = 120;

    private readonly double startedAt = aircraft.State.Ut;

    public override string Name => "line_up";
    public override double TimeRemaining => 0;

    public override Phase Next()
    {
        RequireUpright();
        if (Math.Abs(HeadingError) < Aligned) return then();
        if (State.Ut - startedAt < Patience) return this;
        throw new GuidanceFailure(
            FailureCause.ControlLost,
            "The aircraft cannot turn on the ground to face its run.",
            "Give it a nose wheel that steers, or turn it by hand with ksp_flight_set_controls.");
    }

    public override Demand Fly() =>
        Roll(Aircraft.Pitch, Aircraft.Throttle(TaxiSpeed), brakes: Air.Speed > TaxiSpeed + 1);
}
