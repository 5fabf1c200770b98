using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>A phase of a climb through air, which limits how far the vessel may point off its path.</summary>
public abstract class AscentPhase(Rocket rocket, AscentCourse course, AscentPlanner planner) : RocketPhase(rocket)
{
    // Radians of attack that a throttled vessel must still be able to hold.
    private const double LeastHeldAngle = 2 * Scalar.Degree;

    // The throttle that it needs is reckoned from the one that it has, or from this if that is shut.
    private const double SomeThrottle = 0.1;

    // The share of the plan's limit on dynamic pressure at which the throttle is down to a fifth.
    private const double NearlyShut = 0.98;

    // Shares of a part's limit of heat between which the throttle comes down, and the least that it comes down to.
    private const double Hot = 0.88, Scorching = 0.96, CoolingThrottle = 0.25;

    // m/s through the air from which the heat is the air's, and of climb from which the air soon thins.
    private const double HeatingSpeed = 1000, ThinningClimb = 100;

    public override double TimeRemaining => Math.Max(0, Planner.Best.EndsAt - State.Ut);

    protected AscentCourse Course { get; } = course;
    protected AscentPlanner Planner { get; } = planner;
    protected bool IsInAir => State.Altitude < State.Body.Atmosphere?.Depth;

    /// <summary>The most that keeps to the caller's limit on dynamic pressure, to the plan's, and cool.</summary>
    protected double MostThrottle
    {
        get
        {
            var planned = Course.Limits.Within(Planner.Best.Shape.MaxQ).Throttle(State.DynamicPressure);
            var most = Math.Min(Course.Limits.Throttle(State.DynamicPressure), Math.Max(planned, ThrottleToSteer));
            return Math.Min(most, ThrottleToCool);
        }
    }

    /// <summary>The plan's limit on heat is for usual parts. For a frailer one, it waits for thinner air.</summary>
    private double ThrottleToCool
    {
        get
        {
            if (State.Hottest is not (_, > Hot and var heat)) return 1;
            var helps = IsInAir && State.VerticalSpeed > ThinningClimb && State.SurfaceVelocity.Length > HeatingSpeed;
            return helps ? Scalar.Clamp((Scorching - heat) / (Scorching - Hot), CoolingThrottle, 1) : 1;
        }
    }

    private bool IsPastPlannedPressure => State.DynamicPressure > NearlyShut * Planner.Best.Shape.MaxQ;
    private UpsetLimit Upset => new(Rocket.Attitude.Authority, Rocket.Attitude.WorstUpset / State.DynamicPressure);

    /// <summary>Solids can carry it past the plan's limit, which would then shut the thrust it steers by.</summary>
    private double ThrottleToSteer => Rocket.Propulsion.Staging.CanVector && IsPastPlannedPressure
        ? Math.Max(State.Throttle, SomeThrottle) * LeastHeldAngle * State.DynamicPressure / Upset.Load
        : 0;

    /// <summary>Seconds until the burn into orbit, if it starts this fraction of its length before the apex.</summary>
    protected double TimeToInsertion(double lead)
    {
        var motion = Rocket.Motion;
        return AscentCourse.TimeToApex(motion) - lead * Rocket.Propulsion.TimeFor(Course.ToGain(motion).Length);
    }

    /// <summary>As near to a direction as the airframe, and the vessel's authority against the air, allow.</summary>
    protected Vec3 WithinLimit(Vec3 direction)
    {
        var airflow = State.SurfaceVelocity;
        if (airflow.Length < GravityTurnLaw.KickSpeed || State.DynamicPressure <= 0) return direction;
        var controllable = Math.Min(ControllableAngle(airflow), ForeseenAngle());
        return airflow.TurnedTowards(direction, Math.Min(Course.Limits.Angle(State.DynamicPressure), controllable));
    }

    /// <summary>The angle of attack at which the air's push, taken to be in proportion, would use its share.</summary>
    private double ControllableAngle(Vec3 airflow)
    {
        var axis = State.Attitude * Rocket.Propulsion.ThrustAxis;
        var upset = Rocket.Attitude.Disturbance.Dot(airflow.Cross(axis).Unit);
        var bearable = UpsetLimit.Share * Rocket.Attitude.Authority;
        // A small push says too little about a large angle.
        return upset > bearable / 2 ? airflow.AngleTo(axis) * bearable / upset : Math.PI;
    }

    /// <summary>The same from its shape, since a weak vessel is lost by the time that the push is measured.</summary>
    private double ForeseenAngle()
    {
        var motion = Rocket.Motion;
        var speed = State.SurfaceVelocity.Length;
        var gain = Rocket.Propulsion.Thrust / State.Mass - motion.Gravity * motion.Climb / speed;
        return Upset.Angle(State.DynamicPressure, speed, gain);
    }
}
