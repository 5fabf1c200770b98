using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>Flies the great circle to a waypoint, and comes round again until it passes it at its height.</summary>
public sealed class Cruise : AircraftPhase
{
    // Metres within which a waypoint is passed: over the ground, and in height unless this share of that is more.
    private const double Near = 300, NearHeight = 50, NearHeightShare = 0.02;

    // Seconds in which it must come this many metres nearer to the waypoint's height, once it is there.
    private const double Patience = 300, Progress = 100;

    // Seconds without power after which it has none, and for which the speed that it has chosen is kept.
    private const double FlameoutTime = 10, ChoiceLife = 5;

    // The share of its mass in fuel below which its tanks are dry.
    private const double DryShare = 1e-4;

    private readonly CourseGoal goal;
    private readonly Vec3? waypoint;
    private readonly double? until;
    private readonly TerrainLookout lookout;
    private double poweredAt, chosenAt = double.NegativeInfinity;
    private (double Ut, double Error)? waiting;

    /// <param name="until">The time at which a hold ends.</param>
    public Cruise(Aircraft aircraft, CourseGoal goal, double? until) : base(aircraft)
    {
        this.until = until;
        this.goal = goal;
        lookout = new TerrainLookout(aircraft, WireLimits.TerrainClearance);
        poweredAt = State.Ut;
        if (goal.Waypoint is var (latitude, longitude)) waypoint = aircraft.Terrain.Place(latitude, longitude);
        else Heading = Scalar.Wrap(goal.Heading * Scalar.Degree ?? -aircraft.TurnTo(State.North), Scalar.Turn);
        Altitude = goal.Altitude ?? (waypoint is null ? State.Altitude : WireLimits.UsualFlightAltitude);
        Speed = goal.Speed ?? Air.Speed;
    }

    public override string Name => goal.Yields ? WireLimits.StandingHold : "cruise";
    public override double TimeRemaining => Distance / Speed ?? until - State.Ut ?? 0;
    public override bool WatchesItsProgress => true;
    public override bool CanWait => true;

    /// <summary>Radians from north; null on the way to a waypoint.</summary>
    public double? Heading { get; }

    public double Altitude { get; }
    public double Speed { get; private set; }

    /// <summary>Metres to the waypoint.</summary>
    public double? Distance => waypoint is { } place ? Aircraft.WayTo(place).Distance : null;

    public override Phase? Next()
    {
        RequireAirborne();
        RequirePower();
        if (waypoint is not { } place) return State.Ut >= until ? null : this;
        var (course, distance) = Aircraft.WayTo(place);
        if (distance > Near || course.Dot(Air.Track) * distance > Air.Speed * State.StepLength) return this;
        var error = goal.Altitude is null ? 0 : Math.Abs(State.Altitude - Altitude);
        if (error <= Math.Max(NearHeight, NearHeightShare * Altitude)) return null;
        RequireProgress(error);
        return this;
    }

    public override Demand Fly()
    {
        if (goal.Speed is null && State.Ut - chosenAt > ChoiceLife) ChooseSpeed();
        var course = Heading is { } held ? State.North * Math.Cos(held) + State.East * Math.Sin(held) : CourseToGo();
        lookout.Step(course);
        return Aircraft.Follow(EnRoute(lookout, course, Altitude, Speed));
    }

    private Vec3 CourseToGo()
    {
        var (course, distance) = Aircraft.WayTo(waypoint!.Value);
        var bearing = Aircraft.TurnTo(course);
        // A point just behind it is inside the turn too, by the time that it has banked.
        var isTooNear = Math.Abs(bearing) > Math.PI / 2 ? distance < 2 * Aircraft.TurnRadius : distance < Near / 2;
        return isTooNear || PathLaw.IsInsideTurn(distance, bearing, Aircraft.TurnRadius) ? Air.Track : course;
    }

    private void ChooseSpeed()
    {
        chosenAt = State.Ut;
        var air = LocalAir.Of(State.Body, Altitude);
        var there = Envelope.Level.Band(Aircraft.Plant, air, Envelope.CruiseAngle);
        Speed = Math.Round(there?.Cruise ?? Envelope.Band?.Climb ?? Envelope.LeastSpeed);
    }

    private void RequirePower()
    {
        if (Aircraft.IsPowered) poweredAt = State.Ut;
        if (State.Ut - poweredAt <= FlameoutTime) return;
        var isDry = Aircraft.Plant.Fuel < Aircraft.Shape.Mass * DryShare;
        var toGo = Distance is { } metres ? Invariant($", {metres / 1000:F0} km from the waypoint") : "";
        throw new GuidanceFailure(
            isDry ? FailureCause.OutOfFuel : FailureCause.NoThrust,
            Invariant($"{(isDry ? "Out of fuel" : "No thrust")} at {State.Altitude:F0} m{toGo}."),
            "It can still glide: land it now, with the step land or the profile approach.");
    }

    private void RequireProgress(double error)
    {
        if (waiting is not { } since || error < since.Error - Progress) waiting = (State.Ut, error);
        if (State.Ut - waiting.Value.Ut <= Patience) return;
        var why = State.Altitude > Altitude ? "the ground round it is too high" : "it can climb no higher";
        throw new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"It is over the waypoint at {State.Altitude:F0} m, and not at {Altitude:F0} m: {why}."),
            "Give another altitude, or go on with the next step.");
    }
}
