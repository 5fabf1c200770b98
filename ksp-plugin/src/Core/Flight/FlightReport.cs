using KspMcp.Core.Commands;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Navigation;
using KspMcp.Core.Science;

namespace KspMcp.Core.Flight;

/// <summary>The flight's section of telemetry, and the fuller <c>ksp_flight_state</c>.</summary>
internal sealed class FlightReport(
    IHost host,
    ActiveVessel active,
    Autopilot autopilot,
    ManualControl manual,
    TimedWarp timedWarp,
    FlightRecorder recorder)
{
    public Command Command => Command.Of(ReadFlightState.Declaration, _ => Full());

    private GuidanceRun? Running => autopilot.IsRunning ? autopilot.Run : null;

    private double RequestedThrottle => Running?.Pilot.Throttle ?? manual.Throttle ?? active.State.Throttle;

    /// <summary>All that can be said without walking the part tree.</summary>
    public FlightReading Read(IVessel vessel) => new(active.State.Copy())
    {
        VesselId = vessel.Id,
        VesselName = vessel.Name,
        Resources = vessel.Resources().ToArray(),
        ChargeRate = recorder.ChargeRate,
        DeltaVSpent = active.DeltaVSpent,
        RequestedThrottle = RequestedThrottle,
        ControlLease = manual.LeaseRemaining,
        WarpRate = host.Flight.Warp.Rate,
        WarpToUt = timedWarp.Until,
        GuidanceState = autopilot.State,
        Phase = autopilot.Run?.Phase?.Name,
        AttitudeError = Running?.Pilot.AttitudeError,
        Kerbal = host.Flight.Eva.Read(),
    };

    private FlightStateReply Full()
    {
        var vessel = active.Require();
        var state = active.State;
        var craft = vessel.Describe();
        var stages = StagePlan.Of(craft, 0, state.Stage);
        var staging = new StagingStatus(craft, state, stages, new StagingOptions());
        var usable = staging.UsableStages;
        var rcs = RcsDrive.InPlaceOfEngines(craft, state, staging);
        var burning = stages.Where(stage => stage.Burns.Count > 0);
        return new FlightStateReply
        {
            FlightSection = Read(vessel).ToSection(),
            Mach = state.Mach,
            Biome = SciencePlace.Of(host.Science, state).Biome,
            NextSphere = state.IsOnGround ? null : OrbitReport.NextSphere(host.Universe, state.Body, state.Orbit),
            PartCount = state.PartCount,
            Crew = [.. vessel.Crew.Select(kerbal => kerbal.Name)],
            CrewCount = vessel.Crew.Count,
            Controls = ControlCommand.InForce(vessel, RequestedThrottle, manual),
            DeltaVRemaining = stages.Sum(stage => stage.DeltaVVacuum),
            DeltaVUsable = usable.Sum(stage => stage.DeltaVVacuum),
            Stages = [.. burning.Select(stage => Describe(stage, usable.Contains(stage)))],
            Engines = [.. state.Engines.Select(Describe)],
            RcsBurn = rcs is null ? null : Describe(rcs.AsStage(state.Stage), isUsable: true),
        };
    }

    private static FlightStageRow Describe(StagePerformance stage, bool isUsable) => new()
    {
        Stage = stage.Stage,
        DeltaVVacuum = stage.DeltaVVacuum,
        BurnTime = stage.BurnTime,
        StartMass = stage.StartMass,
        EndMass = stage.EndMass,
        ThrustVacuum = stage.ThrustVacuum,
        Usable = isUsable,
    };

    private static EngineRow Describe(EngineState engine) => new()
    {
        PartId = engine.PartId,
        Stage = engine.Stage,
        Ignited = engine.Ignited,
        Flameout = engine.Flameout,
        Thrust = engine.Thrust,
        MaxThrust = engine.FullThrust,
        Isp = engine.Isp,
    };
}
