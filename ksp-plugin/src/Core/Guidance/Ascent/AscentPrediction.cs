using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>Flies one shape of climb as a point mass, by the same laws as the real flight.</summary>
/// <param name="toOrbit">Otherwise it ends once the apoapsis is up.</param>
public sealed class AscentPrediction(AscentStart start, AscentCourse course, AscentShape shape, bool toOrbit)
{
    // rad/s at which the nose tips over: gentle enough for a heavy stack.
    private const double KickRate = 2 * Scalar.Degree;

    // m/s that the planner will pay to keep from going over its safe heating by as much again.
    private const double HeatPenalty = 500;

    // Seconds. The path is most sensitive while it is slow, so below this many m/s the steps are fine.
    private const double SlowSpeed = 300;
    private const double FineStep = 0.5;
    private const double CoarseStep = 2;

    // Seconds to which the turn's last step may be cut.
    private const double LeastStep = 0.05;

    // Fifty minutes of coarse steps, which no climb needs.
    private const int MostSteps = 1500;

    private readonly PointMassRocket rocket = new(start);
    private readonly LinearSineSteering steering = new(course);
    private readonly AirLoadLimits limits = course.Limits.Within(shape.MaxQ);
    private readonly List<Waypoint> path = [];
    private Leg leg;
    private double kicked;

    private enum Leg { Turn, Coast, Insertion }

    private StateVector Motion => rocket.Motion;
    private bool HasFallenBack => Motion.Climb < -1 && Motion.Altitude < course.Body.LowestOrbit / 2;
    private Vec3 Prograde => GravityTurnLaw.Prograde(Motion, rocket.DynamicPressure);
    private double DeltaVToApoapsis => Apsides.DeltaVToApoapsis(Motion, course.Radius);

    public AscentPlan Run()
    {
        for (var i = 0; i < MostSteps && !HasFallenBack; i++)
        {
            if (leg == Leg.Turn && Motion.Orbit.Apoapsis >= course.Radius) leg = Leg.Coast;
            if (leg == Leg.Coast && !toOrbit) return Result(rocket.DeltaVSpent);
            if (leg != Leg.Insertion && toOrbit && IsInsertionDue()) leg = Leg.Insertion;

            if (leg == Leg.Turn) Turn();
            else if (leg == Leg.Coast) Coast();
            else if (Insert() is { } plan) return plan;
        }
        return Result(double.PositiveInfinity);
    }

    private bool IsInsertionDue()
    {
        if (leg == Leg.Coast) return rocket.SolidsBurn || IsNearApex(LinearSineSteering.Lead);
        return kicked > 0 && GravityTurnLaw.IsInThinAir(Motion, rocket.DynamicPressure) && IsNearApex(shape.Handover);
    }

    /// <param name="lead">A fraction of the length of the burn into orbit.</param>
    private bool IsNearApex(double lead)
    {
        var burnTime = rocket.Performance.TimeFor(course.ToGain(Motion).Length);
        return AscentCourse.TimeToApex(Motion) <= lead * burnTime + CoarseStep;
    }

    private void Turn()
    {
        var speed = Motion.SurfaceVelocity.Length;
        var step = speed < SlowSpeed ? FineStep : CoarseStep;
        var isHighEnough = Motion.Radius >= start.ClearRadius && Motion.Altitude >= shape.KickAltitude;
        var isClear = kicked > 0 || (speed >= GravityTurnLaw.KickSpeed && isHighEnough);
        var direction = isClear ? TipOver(step) : WithinLimit(Motion.Up);
        // The last step is cut short, or its overshoot would be larger than the differences between shapes.
        var timeToGo = DeltaVToApoapsis / rocket.Acceleration;
        Advance(direction, limits.Throttle(rocket.DynamicPressure), Scalar.Clamp(timeToGo, LeastStep, step));
    }

    /// <summary>Holds the kick until the path has caught up with it, then follows the path, and records both.</summary>
    private Vec3 TipOver(double step)
    {
        var up = Motion.Up;
        var heading = course.ToGain(Motion).Unit;
        kicked = Math.Min(shape.Kick, kicked + KickRate * step);
        var tilt = Math.Max(kicked, GravityTurnLaw.Tilt(Prograde, up, heading));
        var nose = WithinLimit(GravityTurnLaw.Tilted(up, heading, tilt));
        if (path.Count == 0 || Motion.Radius > path[path.Count - 1].Radius)
        {
            var pathTilt = GravityTurnLaw.Tilt(Motion.SurfaceVelocity, up, heading);
            path.Add(new Waypoint(Motion.Radius, pathTilt, GravityTurnLaw.Tilt(nose, up, heading)));
        }
        return nose;
    }

    /// <summary>With as much thrust as makes good what the air takes off the apoapsis.</summary>
    private void Coast()
    {
        var throttle = DeltaVToApoapsis / (rocket.Acceleration * CoarseStep);
        Advance(Prograde, Scalar.Clamp(throttle, 0, 1), CoarseStep);
    }

    /// <returns>The whole plan, once no more than two steps of the burn are left.</returns>
    private AscentPlan? Insert()
    {
        var toGain = steering.Solve(Motion, rocket.Performance);
        if (steering.TimeToGo > 2 * CoarseStep)
        {
            Advance(WithinLimit(toGain.Unit), limits.Throttle(rocket.DynamicPressure), CoarseStep);
            return null;
        }
        if (Motion.Altitude < course.Body.LowestOrbit) return Result(double.PositiveInfinity, steering.TimeToGo);

        // An orbit at the wrong height costs a transfer afterwards.
        var transfer = Math.Abs(Math.Sqrt(course.Body.Mu / Motion.Radius) - course.OrbitalSpeed);
        return Result(rocket.DeltaVSpent + (toGain.Length + transfer), steering.TimeToGo);
    }

    private Vec3 WithinLimit(Vec3 direction)
    {
        var airflow = Motion.SurfaceVelocity;
        if (airflow.Length < GravityTurnLaw.KickSpeed) return direction;
        return airflow.TurnedTowards(direction, limits.Angle(rocket.DynamicPressure));
    }

    private void Advance(Vec3 direction, double throttle, double step) =>
        rocket.Advance(direction, throttle, step, mayBeOnPad: kicked == 0);

    /// <param name="burnLeft">Seconds at full throttle that have not been flown.</param>
    private AscentPlan Result(double deltaV, double burnLeft = 0)
    {
        var schedule = rocket.Performance.Schedule;
        var fuelLasts = Scalar.IsFinite(deltaV) && schedule.At(schedule.MassAfter(rocket.Mass, burnLeft)) is not null;
        var cost = deltaV + HeatPenalty * Math.Max(0, rocket.PeakHeating / start.SafeHeating - 1);
        return new AscentPlan(shape, path, deltaV, cost, fuelLasts, start.Ut + (rocket.Time + burnLeft))
        {
            PeakPressure = rocket.PeakPressure,
            PeakDrag = rocket.PeakDrag,
        };
    }
}
