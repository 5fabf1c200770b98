using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>Runs along the strip at full power and raises its nose, or gives up while there is room to stop.</summary>
public sealed class TakeOffRoll(Aircraft aircraft, Strip strip, TakeOffRun run, Func<Phase?> then)
    : GroundPhase(aircraft, strip)
{
    // rad/s at which its nose is raised.
    private const double RotationRate = 3 * Scalar.Degree;

    // Times the speed that it should need, at which it is taken that it will never fly.
    private const double HopelessShare = 1.8;

    // Metres up at which it flies, and that are kept at the end of the strip.
    private const double Airborne = 2, Overrun = 100;

    // Seconds in which its engines must give thrust.
    private const double IgnitionTimeout = 10;

    private readonly double startedAt = aircraft.State.Ut;
    private double? pitch;

    public override string Name => "take_off_roll";
    public override double TimeRemaining => Math.Max(0, run.Speed - Air.Speed) / Math.Max(1, Air.Push.Length);

    // A jet that is still spooling up will give more than it does now.
    private double Acceleration =>
        Air.Felt.Dot(Air.Heading) - Air.Push.Length + Aircraft.Propulsion.FullThrust / State.Mass;

    public override Phase Next()
    {
        RequireUpright();
        if (!State.IsOnGround && State.HeightAboveGround > Airborne && Air.Speed > Envelope.StallSpeed)
            return new InitialClimb(Aircraft, Strip, then);
        return WhyToStop() is { } failure ? new Rollout(Aircraft, Strip, () => throw failure) : this;
    }

    public override Demand Fly()
    {
        if (Air.Speed >= run.FlyingSpeed) pitch ??= Aircraft.Pitch;
        pitch = pitch is { } now ? Math.Min(now + RotationRate * State.StepLength, Aircraft.Shape.LiftOffAngle) : null;
        return Roll(pitch ?? Gear.RestingPitch, Aircraft.WithinAir(1), brakes: false);
    }

    private GuidanceFailure? WhyToStop()
    {
        if (!Aircraft.Propulsion.IsThrusting && State.Ut - startedAt > IgnitionTimeout)
        {
            return new GuidanceFailure(
                FailureCause.NoThrust,
                "The take-off was given up: its engines give no thrust.",
                "Put them in the next stage, or light them with ksp_flight_part_action. Jets need an open intake.");
        }
        var room = Strip.Length - Fix.Along - Overrun;
        if (!State.IsOnGround || room > Stopping.Distance(Aircraft.Shape, Air.Speed)) return null;
        var reached = Math.Sqrt(Air.Speed * Air.Speed + 2 * Acceleration * Math.Max(0, room));
        if (room > 0 && reached > run.Speed && Air.Speed < HopelessShare * run.Speed) return null;
        var why = reached > run.Speed ? "its nose would not rise" : "it was too slow to fly";
        return new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"The take-off was given up at {Air.Speed:F0} m/s: {why}."),
            "Move the main wheels nearer to the centre of mass, or add wing, elevator or thrust.");
    }
}
