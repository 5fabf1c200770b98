using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>To pass a waypoint; or, with none, to hold a heading. On the ground it takes off first.</summary>
/// <param name="Waypoint">Degrees, as is the heading.</param>
public sealed record CourseGoal(
    (double Latitude, double Longitude)? Waypoint, double? Altitude, double? Speed, double? Heading) : AircraftGoal
{
    private Cruise? cruise;

    /// <summary>After which a hold ends.</summary>
    public double? Seconds { get; init; }

    public override bool Yields => Waypoint is null && Seconds is null;

    public static CourseGoal Read(FlyCourse request, IUniverse universe, VesselState state)
    {
        var (altitude, speed) = (request.AirTargets.Altitude, request.AirTargets.Speed);
        var goal = new CourseGoal(request.LandingPlace.Spot(), altitude, speed, request.Heading)
        {
            Seconds = request.Seconds,
        };
        if (goal.Waypoint is not var (latitude, longitude)) return goal;
        if (request.Heading is not null)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument, "It has both a waypoint and a heading.", "Give one of them.");
        }
        var lowest = Math.Max(0, universe.TerrainHeight(state.Body, latitude, longitude)) + WireLimits.TerrainClearance;
        if (altitude < lowest)
        {
            throw Refusal(
                Invariant($"An altitude of {altitude:F0} m is too near the ground at that waypoint."),
                Invariant($"It is above sea level: give at least {Math.Ceiling(lowest):F0}."));
        }
        return goal;
    }

    public override string Outcome(VesselState state) =>
        (cruise!.Distance is { } miss ? Invariant($"Passed {miss:F0} m from the waypoint") : "Held its course")
        + Invariant($", at {state.Altitude:F0} m and {state.SurfaceVelocity.Length:F0} m/s.");

    public override GoalStatus Report() => new()
    {
        Aircraft = Status() with
        {
            TargetAltitude = cruise?.Altitude ?? Altitude,
            TargetHeading = cruise?.Heading / Scalar.Degree ?? Heading,
            TargetSpeed = cruise?.Speed ?? Speed,
            DistanceToGo = cruise?.Distance,
        },
    };

    protected override Phase Begin(Aircraft aircraft)
    {
        var state = aircraft.State;
        if (state.AirDensity <= 0) throw Refusal("The vessel is in space.", "Land with profile approach.");
        if (Altitude is { } altitude && altitude > state.Altitude) RequireUnderCeiling(aircraft, altitude);
        var until = state.Ut + Seconds;
        Phase Fly() => cruise = new Cruise(aircraft, this, until);
        return state.IsOnGround ? TakeOffGoal.Depart(aircraft, Fly) : Fly();
    }

    private static void RequireUnderCeiling(Aircraft aircraft, double altitude)
    {
        var empty = aircraft.Envelope.Level with { Mass = aircraft.State.Mass - aircraft.Plant.Fuel };
        if (empty.Band(aircraft.Plant, LocalAir.Of(aircraft.State.Body, altitude)) is not null) return;
        throw Refusal(
            Invariant($"Its engines cannot hold it up at {altitude:F0} m."),
            "Fly lower: ksp_editor_analyze gives an aircraft's ceiling.");
    }
}
