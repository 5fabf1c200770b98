using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>Lowers its nose, and brakes to a stop along the strip.</summary>
/// <param name="then">What follows, once it is at rest.</param>
public sealed class Rollout(Aircraft aircraft, Strip strip, Func<Phase?> then) : GroundPhase(aircraft, strip)
{
    // rad/s at which its nose is lowered, and radians under its rest to which it is pressed.
    private const double LoweringRate = 4 * Scalar.Degree, Pressed = 1 * Scalar.Degree;

    // Radians under its rest at which braking is tipping it onto its nose.
    private const double NosingOver = 6 * Scalar.Degree;

    private readonly RestDetector rest = new();
    private double pitch = aircraft.Pitch;

    public override string Name => "rollout";
    public override double TimeRemaining => 2 * Stopping.Distance(Aircraft.Shape, Air.Speed) / Math.Max(1, Air.Speed);

    public override Phase? Next()
    {
        RequireUpright();
        if (State.IsOnGround) rest.Observe(Air.Speed, State.Nose, isAfloat: false, State.StepLength);
        else rest.Reset();
        return rest.IsAtRest ? then() : this;
    }

    public override Demand Fly()
    {
        var resting = Gear.RestingPitch;
        // In a bounce it keeps its attitude, so as not to come down on its nose wheel.
        if (State.IsOnGround) pitch = Math.Max(resting - Pressed, pitch - LoweringRate * State.StepLength);
        else pitch = Math.Max(pitch, resting + Pressed);
        var brakes = Aircraft.Pitch - Air.PathAngle > resting - NosingOver || Air.Speed < 1;
        return Roll(pitch, throttle: 0, brakes) with { LocksStaging = true };
    }
}
