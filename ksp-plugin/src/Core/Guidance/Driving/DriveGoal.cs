using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Driving.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Driving;

/// <summary>To drive to a place, and stand there on the brakes.</summary>
/// <param name="Speed">m/s that it is not to pass; null for what is safe.</param>
public sealed record DriveGoal(double Latitude, double Longitude, double? Speed) : GuidanceGoal
{
    /// <summary>Metres from the place within which it has arrived.</summary>
    public const double Tolerance = 20;

    private Rover? rover;

    public override string LastPhase => "parked";

    public static DriveGoal Read(FlyDrive request, VesselState state)
    {
        if (request.LandingPlace is not { Latitude: { } latitude, Longitude: { } longitude })
            throw Refusal("A drive needs both latitude and longitude.", "Give the place to drive to.");
        if (!state.IsOnGround || state.Situation == Situation.Splashed)
            throw Refusal("The vessel is not on dry ground.", "Land it first, or wait until it has settled.");
        return new DriveGoal(latitude, longitude, request.Speed);
    }

    public override (IPilot Pilot, Phase? First) Prepare(
        IHost host, IVessel vessel, VesselState state, IEventSink events)
    {
        rover = new Rover(host, vessel, state, this);
        if (rover.Parts.Exists(part => part.Info.IsLaunchClamp))
            throw Refusal("Launch clamps hold the vessel.", "Fire their stage first.");
        return (new RoverPilot(rover), new RoutePlanning(rover));
    }

    public override string Outcome(VesselState state) =>
        Invariant($"Parked {rover?.Miss:F0} m from the place, after {rover?.Driven:F0} m.");

    public override GoalStatus Report() => new()
    {
        Drive = rover is null ? null : new DriveStatus
        {
            DistanceLeft = rover.Miss,
            Driven = rover.Driven,
            Tilt = rover.Motion.Tilt / Scalar.Degree,
            ChargeStops = rover.ChargeStops,
        },
    };
}
