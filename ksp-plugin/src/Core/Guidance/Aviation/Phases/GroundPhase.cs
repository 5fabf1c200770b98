using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>A phase on its wheels, which keeps to the middle of a strip by pure pursuit.</summary>
public abstract class GroundPhase(Aircraft aircraft, Strip strip) : AircraftPhase(aircraft)
{
    // Seconds and least metres ahead at which it aims for the middle line.
    private const double AimTime = 3, LeastAim = 30;

    // Per second, from an error of heading to a rate of turn; and the most m/s² sideways, past which it might tip.
    private const double SteeringGain = 1, MostSideways = 1.5;

    // m/s below which it steers as at this speed.
    private const double WalkingSpeed = 2;

    // Radians of roll at which it lies on a wing or on its back.
    private const double Overturned = 60 * Scalar.Degree;

    protected Strip Strip { get; } = strip;
    protected StripFix Fix => Strip.Locate(State);

    protected Undercarriage Gear => Aircraft.Shape.Gear ?? throw new GuidanceFailure(
        FailureCause.Crashed, "The aircraft has lost its wheels.", "Give it sturdier landing gear.");

    protected Vec3 Course => Fix.CourseToLine(Math.Max(LeastAim, AimTime * Air.Speed));

    /// <summary>Radians by which its nose must turn right.</summary>
    protected double HeadingError => -State.Nose.Across(State.Up).AngleAbout(State.Up, Course);

    /// <param name="pitch">Radians of its nose above the level.</param>
    protected Demand Roll(double pitch, double throttle, bool brakes)
    {
        var speed = Math.Max(WalkingSpeed, Air.Speed);
        var rate = Scalar.Clamp(SteeringGain * HeadingError, -MostSideways / speed, MostSideways / speed);
        var tightest = Gear.TightestCurve(speed);
        var steering = tightest > 0 ? Scalar.Clamp(rate / speed / tightest, -1, 1) : 0;
        return new Demand(Course * Math.Cos(pitch) + State.Up * Math.Sin(pitch), throttle)
        {
            Roll = new RollTarget(Vec3.UnitY, -State.Up),
            Wheels = new WheelDemand(0, steering, brakes),
        };
    }

    protected void RequireUpright()
    {
        if (!State.IsOnGround || (State.Attitude * -Vec3.UnitY).AngleTo(State.Up) < Overturned) return;
        throw new GuidanceFailure(
            FailureCause.TippedOver,
            Invariant($"The aircraft has turned over on the ground, at {Air.Speed:F0} m/s."),
            "Set its main wheels wider apart, and its nose wheel further forward.");
    }
}
