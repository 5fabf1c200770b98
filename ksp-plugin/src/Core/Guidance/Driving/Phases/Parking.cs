using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>On its brakes at the end, until it has been seen to stand still.</summary>
public sealed class Parking(Rover rover) : RoverPhase(rover)
{
    // m/s: a little under the 0.3 at which the game allows warp and a save.
    private const double Still = 0.25;

    // Seconds for which it must be, and in which it must come to be.
    private const double StillTime = 3, Patience = 40;

    private double elapsed, stillFor;

    public override string Name => "parking";
    public override double TimeRemaining => StillTime;

    public override Phase? Next()
    {
        var speed = State.SurfaceVelocity.Length;
        elapsed += State.StepLength;
        stillFor = State.IsOnGround && speed < Still ? stillFor + State.StepLength : 0;
        if (stillFor >= StillTime && Rover.Miss <= DriveGoal.Tolerance) return null;
        if (elapsed < Patience) return this;
        throw new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"It came to the place, but slides at {speed:F1} m/s on a slope of ")
                + Invariant($"{Rover.Motion.Tilt / Scalar.Degree:F0}°, and is now {Rover.Miss:F0} m from it."),
            "Drive on to leveller ground.");
    }

    public override Demand Fly() => Rover.Stand();
}
