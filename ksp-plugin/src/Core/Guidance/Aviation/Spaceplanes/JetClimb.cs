using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Spaceplanes;

/// <summary>Turns onto its course, and gathers what speed its jets give, by a <see cref="JetSchedule"/>.</summary>
public sealed class JetClimb(Aircraft aircraft, SpaceplaneGoal goal, AirColumn sky) : AircraftPhase(aircraft)
{
    // Radians off its course within which it goes at full speed.
    private const double OnCourse = 20 * Scalar.Degree;

    // Seconds: for which a choice of height is kept, over which it is smoothed, and in which it climbs to that.
    private const double PlanLife = 1, SmoothingTime = 2, HeightTime = 12;

    // Radians of its steepest climb and descent.
    private const double SteepestClimb = 30 * Scalar.Degree, SteepestDescent = 2 * Scalar.Degree;

    // m/s² on which it plans to level off at the top. Thin air cannot push it over any harder.
    private const double LevellingOff = 4;

    // The share of its spare thrust that a climb may take, so that it goes on gathering speed.
    private const double ClimbShare = 0.8;

    // The share of its most speed in this air from which the throttle holds it back.
    private const double NearlyTooFast = 0.96;

    // It has come to a stand if it gains no more than these J/kg in so many seconds.
    private const double LeastGain = 2000, Patience = 25;

    // The share of its limit from which the hottest part ends the run.
    private const double TooHot = 0.85;

    // Seconds that such a climb usually lasts.
    private const double UsualTime = 300;

    private readonly TerrainLookout lookout = new(aircraft, WireLimits.TerrainClearance);
    private readonly JetSchedule schedule = new(sky, aircraft.Shape.Frailest, goal.MostPressure);
    private (double Ut, double Energy)? progress;
    private (double Altitude, double Speed, double Fuel) top;
    private double plannedAt = double.NegativeInfinity, chosen, altitude;
    private bool isSpent;

    public override string Name => "jet_climb";
    public override double TimeRemaining => UsualTime * (1 - Air.Speed / Math.Max(Air.Speed, top.Speed));

    private double Energy => Air.Speed * Air.Speed / 2 + Air.Air.Gravity * State.Altitude;
    private double LeastSpeed => State.Mach < 1 ? Envelope.LeastSpeed : 0;
    private double Wind => State.Body.SurfaceVelocityAt(State.Position).Dot(Air.Track);
    private bool IsOnCourse => Math.Abs(Aircraft.TurnTo(Course)) < OnCourse && lookout.Escape is null;

    private Vec3 Course => goal.CourseFor(goal.Motion.Heading(goal.Orbit.Plane.Inclination ?? 0, IsSouthward));

    // Once it is fast it goes on as it is, since it may have passed the top of its orbit's track.
    private bool IsSouthward => State.Mach > 2 ? State.Velocity.Z < 0 : goal.Orbit.Plane.Southward;

    public override Phase Next()
    {
        RequireAirborne();
        if (progress is null) Begin();
        if (!IsOnCourse || Energy > progress!.Value.Energy + LeastGain) progress = (State.Ut, Energy);
        if (State.Ut - plannedAt >= PlanLife) Replan();
        var hasComeToStand = State.Ut - progress.Value.Ut > Patience;
        var isOver = (isSpent && IsOnCourse) || hasComeToStand || State.Hottest?.Fraction > TooHot;
        var hasJets = Aircraft.Plant is { HasJets: true, Fuel: > 0 };
        return hasJets && !isOver ? this : new RocketClimb(Aircraft, goal, sky);
    }

    public override Demand Fly()
    {
        var course = Course;
        lookout.Step(course);
        if (!IsOnCourse)
        {
            // A turn at full speed would be hundreds of kilometres wide.
            var cruise = Math.Max(Envelope.Band?.Cruise ?? 0, Envelope.LeastSpeed);
            return Aircraft.Follow(EnRoute(lookout, course, Math.Max(JetSchedule.Lowest, State.Altitude), cruise));
        }
        altitude += (chosen - altitude) * State.StepLength / SmoothingTime;
        var mostSpeed = Air.Air.SpeedAt(goal.MostPressure);
        var demand = Aircraft.Follow(new FlightPath(course, PathAngle())
        {
            Speed = mostSpeed,
            LeastSpeed = LeastSpeed,
            MostAngle = goal.Orbit.Limits.MaxAngleOfAttack,
        });
        return Air.Speed < NearlyTooFast * mostSpeed ? demand with { Throttle = Aircraft.WithinAir(1) } : demand;
    }

    private void Begin()
    {
        new EngineChoice(Aircraft).UseJets();
        progress = (State.Ut, Energy);
        top = schedule.Run(Aircraft.Shape.Trimmed, Aircraft.Plant, Math.Max(Air.Speed, LeastSpeed), Wind);
        altitude = State.Altitude;
    }

    private void Replan()
    {
        plannedAt = State.Ut;
        JetTrial At(double speed) => schedule.Best(Envelope.Level, Aircraft.Plant, speed, JetSchedule.Lowest, Wind);
        var speed = Math.Max(Air.Speed, LeastSpeed);
        isSpent = !At(speed).IsWorthFlying;
        // It climbs for the speed that it will have by the time that it is there.
        var gain = Math.Max(0, (Air.Felt + Air.Gravity).Dot(Air.Heading));
        chosen = At(speed + HeightTime * gain).Altitude;
    }

    private double PathAngle()
    {
        // It will be faster by then, and its path harder to bend.
        var room = Math.Max(0, Math.Max(top.Altitude, altitude) - State.Altitude);
        var levelling = Math.Sqrt(2 * LevellingOff * room) / Math.Max(Air.Speed, (Air.Speed + top.Speed) / 2);
        var wanted = Math.Min((altitude - State.Altitude) / (HeightTime * Air.Speed), levelling);
        var isAirThick = State.DynamicPressure > JetSchedule.PressureShare * goal.MostPressure;
        // With its throttle held back it has more to spare than it shows.
        var affordable = isAirThick ? SteepestClimb : Math.Max(0, ClimbShare * Aircraft.AngleToKeep(Air.Speed));
        var scheduled = Math.Max(-SteepestDescent, Math.Min(wanted, affordable));
        var clearing = (lookout.SafeAltitude - State.Altitude) / (HeightTime * Air.Speed);
        if (clearing > scheduled) Aircraft.Limit = "terrain";
        return Math.Min(SteepestClimb, Math.Max(scheduled, clearing));
    }
}
