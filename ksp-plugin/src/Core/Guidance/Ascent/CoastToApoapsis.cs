using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>Up to the apoapsis, making good what the air takes off it, and turning for the burn there.</summary>
public sealed class CoastToApoapsis(Rocket rocket, AscentCourse course, AscentPlanner planner)
    : AscentPhase(rocket, course, planner)
{
    // Metres short of the apoapsis at which the engine is lit, and at which it is cut again.
    private const double RelightShortfall = 25;
    private const double CutoffShortfall = 5;

    private readonly LinearSineSteering steering = new(course);
    private bool isToppingUp;

    public override string Name => "coast_to_apoapsis";

    private bool IsArcSettled => !(IsInAir && State.VerticalSpeed > 0) && !Rocket.Propulsion.SolidsBurn;

    private bool IsCalm => State.DynamicPressure < PhysicsWarpLimit.ThinAir
        && TimeToInsertion(LinearSineSteering.Lead) > Rocket.SettlingTime;

    public override Phase? Next()
    {
        if (Course.Orbit is not { } orbit) return IsArcSettled ? null : this;
        // A solid motor will burn on whatever is asked, so its thrust is better spent on speed than on height.
        if (Rocket.Propulsion.SolidsBurn) return new Insertion(Rocket, Course, Planner, orbit);
        var isDue = TimeToInsertion(LinearSineSteering.Lead) <= 0;
        return isDue ? new Insertion(Rocket, CourseAtApex(), Planner, orbit) : this;
    }

    public override Demand Fly() => IsInAir ? HoldApoapsis() : TurnForInsertion();

    /// <summary>A climb that has overshot makes its orbit where it is, and comes down afterwards.</summary>
    private AscentCourse CourseAtApex()
    {
        var apex = State.VerticalSpeed > 0 ? State.Orbit.Apoapsis : State.Position.Length;
        var hasOvershot = Scalar.IsFinite(apex) && apex > Course.Radius + TargetOrbit.Tolerance(Course.Radius);
        return hasOvershot ? Course with { Radius = apex } : Course;
    }

    private Demand HoldApoapsis()
    {
        var motion = Rocket.Motion;
        var shortfall = Course.Radius - State.Orbit.Apoapsis;
        // An arc is not worth another stage.
        var mayBurn = Course.Orbit is not null || Rocket.Propulsion.Staging.CanBurn;
        isToppingUp = mayBurn && shortfall > (isToppingUp ? CutoffShortfall : RelightShortfall);

        var direction = WithinLimit(GravityTurnLaw.Prograde(motion, State.DynamicPressure));
        if (!isToppingUp) return new Demand(direction, 0) { IsSteady = IsCalm };
        var toGain = Apsides.DeltaVToApoapsis(motion, Course.Radius);
        return new Demand(direction, BurnTaper.Throttle(toGain, Rocket.Propulsion.Acceleration), AlignFirst: true);
    }

    private Demand TurnForInsertion()
    {
        var wait = TimeToInsertion(LinearSineSteering.Lead);
        var ignitionUt = State.Ut + (Scalar.IsFinite(wait) ? Math.Max(0, wait) : 0);
        var atIgnition = StateVector.On(State.Body, State.Orbit.At(ignitionUt));
        steering.Reset();
        var direction = steering.Solve(atIgnition, Rocket.Propulsion.Performance).Unit;
        double? coastUntil = wait > Rocket.SettlingTime ? State.Ut + wait - Rocket.SettlingTime : null;
        return new Demand(direction, 0, CoastUntil: coastUntil) { IsSteady = coastUntil is not null };
    }
}
