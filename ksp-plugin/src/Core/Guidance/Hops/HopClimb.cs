using KspMcp.Core.Guidance.Ascent;
using KspMcp.Core.Guidance.Control;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Hops;

/// <summary>Up a straight path, with the engines on for as long as a coast would fall short.</summary>
public sealed class HopClimb(Rocket rocket, HopGoal goal) : RocketPhase(rocket)
{
    // The share of its altitude that a hop aims above it, so that it does get there.
    private const double Overshoot = 0.002;

    // The share of its altitude by which one that has run dry may fall short, and of its speed by which any may miss.
    private const double AltitudeSlack = 0.03, SpeedSlack = 0.25;

    // m/s of climb that are a lift-off, and not a bounce.
    private const double LiftOffSpeed = 5;

    private readonly HopGoal aim = goal with { Altitude = goal.Altitude * (1 + Overshoot) };
    private readonly double startedAt = rocket.State.Ut;
    private bool hasRisen = !rocket.State.IsOnGround;

    public override string Name => "hop";
    public override double TimeRemaining => Math.Max(ClimbNeeded, State.VerticalSpeed) / Rocket.Motion.Gravity;

    private double ClimbNeeded => HopLaw.ClimbNeeded(Rocket.Motion, aim);
    private bool HasFuel => State.IsOnGround || !Rocket.Propulsion.Schedule.IsEmpty;

    public override Phase? Next()
    {
        LiftOff.RequireInTime(Rocket, startedAt);
        hasRisen |= State.VerticalSpeed > LiftOffSpeed;
        if (!hasRisen) return this;
        if (State.VerticalSpeed <= 0) return AtTheTop();
        var speed = State.SurfaceVelocity.Length;
        if (State.Altitude < goal.Altitude || speed > goal.Speed) return this;
        return speed >= (1 - SpeedSlack) * goal.Speed ? null : throw FallenShort();
    }

    public override Demand Fly()
    {
        var level = State.North * Math.Cos(goal.Heading) + State.East * Math.Sin(goal.Heading);
        var path = State.Up * Math.Sin(goal.Pitch) + level * Math.Cos(goal.Pitch);
        var lacking = State.Altitude < goal.Altitude && HasFuel ? ClimbNeeded - State.VerticalSpeed : 0;
        var throttle = lacking > 0 ? BurnTaper.Throttle(lacking, Rocket.Propulsion.Acceleration) : 0;
        var isCoasting = throttle == 0 && !Rocket.Propulsion.SolidsBurn;
        var direction = HopLaw.Direction(State.SurfaceVelocity, State.Up, isCoasting ? State.SurfaceVelocity : path);
        var isCalm = isCoasting && goal.Speed == 0 && State.DynamicPressure < PhysicsWarpLimit.ThinAir;
        return new Demand(direction, throttle) { IsSteady = isCalm && TimeRemaining > PhysicsWarpLimit.Lead };
    }

    private Phase? AtTheTop() =>
        goal.Speed == 0 && State.Altitude >= (1 - AltitudeSlack) * goal.Altitude ? null : throw FallenShort();

    private GuidanceFailure FallenShort() => new(
        HasFuel ? FailureCause.Unreachable : FailureCause.OutOfFuel,
        Invariant($"The hop has fallen short: it is at {State.Altitude:F0} m and ")
            + Invariant($"{State.SurfaceVelocity.Length:F0} m/s."),
        "Bring it down now, with a return step or profile reentry. Next time give it more fuel or thrust.");
}
