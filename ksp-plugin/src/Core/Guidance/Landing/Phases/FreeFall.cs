using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing.Phases;

/// <summary>Falls tail first, and lets any air and parachutes do what they can, until the engines must light.</summary>
public sealed class FreeFall(Lander lander, Fall fall) : RocketPhase(lander.Rocket)
{
    // Steps between predictions of the stop. The planned throttle leaves room for a start that is this late.
    private const int Interval = 5;

    // Metres up from which even a weak engine does what it can.
    private const double LastChance = 5000;

    // m/s of sink that the time remaining assumes at the least: that under parachutes.
    private const double SlowestSink = 5;

    private int steps;

    public override string Name => State.Body.Atmosphere is null ? "free_fall" : "atmospheric_descent";
    public override double TimeRemaining => State.HeightAboveGround / Math.Max(SlowestSink, -State.VerticalSpeed);

    private bool MayBurn => !lander.Layout.IsCapsule
        && !lander.Schedule.IsEmpty
        && State.VerticalSpeed <= 0
        && !IsLeftToTheAir
        && !(lander.HasCovers && State.Mach > Covers.CoolMach);

    // An engine that cannot hold the vessel up finds no height enough to stop in, and would burn from the top down.
    private bool IsLeftToTheAir => lander.Layout.HasParachutes
        && State.Body.Atmosphere?.Density(0) > ParachuteControl.ThinAir
        && State is { Mach: > 1, HeightAboveGround: > LastChance }
        && StoppingHeight.PlannedThrottle * SeaLevelAcceleration < State.Body.SurfaceGravity;

    private double SeaLevelAcceleration => lander.Schedule.Acceleration(State.Mass, pressureRatio: 1);

    public override Phase Next()
    {
        lander.HasDeorbited = true;
        if (State.IsOnGround) return new Touchdown(lander);
        var hasSkippedOut = State.Altitude > State.Body.Atmosphere?.Depth && State.VerticalSpeed > 0;
        if (hasSkippedOut) return new EntryCoast(lander);
        fall.Hazards.Update();
        if (fall.Hazards.Divert is { } place) return FinalDescent.DivertTo(place, lander, fall);
        if (!MayBurn) return this;

        var isDue = steps % Interval == 0;
        steps++;
        if (!isDue) return this;
        lander.ShareBraking(State.SurfaceVelocity.Length);
        var mayWait = fall.CanStopAt(StoppingHeight.PlannedThrottle) || fall.CanWaitForParachutes();
        return mayWait ? this : new RetroBurn(lander, fall);
    }

    public override Demand Fly()
    {
        fall.Update();
        return State.Body.Atmosphere is null ? FallInVacuum() : FallThroughAir();
    }

    private Demand FallThroughAir()
    {
        lander.DropHeldStage();
        var trim = lander.HasCarrier ? null : fall.Range.Fly();
        var demand = trim ?? fall.Parachutes.Attitude with { IsSteady = fall.IsUneventful };
        return demand with { JettisonTo = lander.Layout.Covers.DueStage(State, fall.Parachutes.AreOut) };
    }

    private Demand FallInVacuum()
    {
        lander.LowerLegs();
        var orbit = State.Orbit;
        var ignition = StoppingHeight.HighestIgnition(State.Body, orbit, lander.Schedule.Acceleration(State.Mass));
        var wait = State.Position.Length > ignition ? orbit.TimeToRadius(ignition, rising: false) - Rocket.LeadTime : 0;
        var direction = State.VerticalSpeed > 0 ? State.Up : -State.SurfaceVelocity;
        return new Demand(direction, 0, CoastUntil: wait > 0 && Scalar.IsFinite(wait) ? State.Ut + wait : null);
    }
}
