using KspMcp.Core.Commands;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Docking;
using KspMcp.Core.Hosting;
using KspMcp.Core.Navigation;
using KspMcp.Core.Science;

namespace KspMcp.Core.Flight;

/// <summary>Reads the vessel each step, reports what changed, and lets guidance or a client's lease fly it.</summary>
public sealed class FlightFeature : IFeature
{
    private readonly IHost host;
    private readonly IEventSink events;
    private readonly ActiveVessel active;
    private readonly CrewWatch crew;
    private readonly HeatWatch heat;
    private readonly Autopilot autopilot;
    private readonly ManualControl manual;
    private readonly TimedWarp timedWarp;
    private readonly RateWarp rateWarp;
    private readonly FlightRecorder recorder;
    private readonly FlightReport report;
    private readonly DockingNames names;
    private readonly KerbalsOutside outside;
    private readonly GuidanceCommands guidance;
    private FlightMonitor? monitor;

    // As Observe last saw it: a command may have read the vessel again since.
    private Sighting last;

    public FlightFeature(IHost host, IEventSink events)
    {
        this.host = host;
        this.events = events;
        active = new ActiveVessel(host);
        crew = new CrewWatch(host, active, events);
        heat = new HeatWatch(active);
        autopilot = new Autopilot(host, active, crew, heat, events);
        manual = new ManualControl(active, events);
        timedWarp = new TimedWarp(host, active, events);
        rateWarp = new RateWarp(host, active, events);
        recorder = new FlightRecorder(active, autopilot);
        report = new FlightReport(host, active, autopilot, manual, timedWarp, recorder);
        names = new DockingNames(host.Fleet);
        outside = new KerbalsOutside(host);
        guidance = new GuidanceCommands(host, active, autopilot, manual, timedWarp);
        Science = new ScienceFeature(host, active, events);
    }

    public ScienceFeature Science { get; }

    /// <summary>Each runs on a fresh reading, and what it causes is reported before its reply.</summary>
    public IEnumerable<Command> Commands => Handlers.Select(command => command.Between(Observe));

    public string SectionName => "flight";
    public bool IsBusy => false;

    /// <summary>A burn, a climb or a descent is under way that must not be left half done.</summary>
    public bool IsCommitted => autopilot.IsRunning && !autopilot.Run!.IsCoasting && !host.Scenes.IsPaused;

    public bool IsGuided => autopilot.IsRunning;

    /// <inheritdoc cref="GuidanceRun.CoastUntil"/>
    public double? CoastUntil => autopilot.IsRunning ? autopilot.Run!.CoastUntil : null;

    private IEnumerable<Command> Handlers =>
    [
        report.Command,
        recorder.Command,
        Command.Of(CallCrew.Declaration, crew.Call),
        new DynamicsReport(active).Command,
        // An action group may run an experiment.
        new ControlCommand(active, manual, autopilot).Command.Between(host.Science.ExpectResults),
        new WarpCommand(host, active, autopilot, timedWarp, rateWarp).Command,
        new PartActionCommand(active, BeforeButton).Command,
        new PartTestCommand(host, active, ExpectSeparation).Command,
        .. new VesselCommands(host, active, autopilot, manual, timedWarp, events).All,
        .. new FleetCommands(host, active, autopilot).All,
        .. new TrackingCommands(host, active, autopilot).All,
        .. new SeparationCommands(host, active, autopilot, events, ExpectSeparation).All,
        .. new TransferCommands(active).All,
        .. Science.Commands,
        .. new MiningCommands(host, active).All,
        .. new NodeCommands(host, active).All,
        .. new LinkCommands(host, active).All,
        .. guidance.All,
        .. new EvaCommands(host, active, autopilot, outside, guidance).All,
    ];

    public void EndWarp(string reason) => timedWarp.End(reason);

    public void LimitWarp(double ut) => timedWarp.Limit(ut);

    /// <summary>Ends guidance, a timed warp and a hold on the controls.</summary>
    /// <param name="reason">A sentence.</param>
    public GuidanceState StopAll(string reason)
    {
        const string clause = "a person pressed Stop";
        Observe();
        autopilot.Stop(reason);
        manual.Release(clause);
        timedWarp.End(clause);
        Science.Stop();
        return autopilot.State;
    }

    /// <summary>Physics steps see to the rest, but there are none while the game is paused or a scene loads.</summary>
    public void Frame()
    {
        var wasInFlight = active.Vessel is not null || active.IsLost;
        if (host.Scenes.IsIn(Scene.Flight) != wasInFlight) Observe();
    }

    public void PhysicsStep()
    {
        Observe();
        timedWarp.Step();
        recorder.Step();
        Science.Step();
        if (active.Vessel is null) return;
        if (host.Flight.TakePlayerInput()) YieldToPlayer();
        active.CountDeltaV();
        rateWarp.Step(isGuided: autopilot.IsRunning || timedWarp.Until is not null);
        manual.Step();
        if (autopilot.IsRunning) StepGuidance();
    }

    public IWireRecord? Section() =>
        active.Vessel is { } vessel && host.Scenes.IsIn(Scene.Flight) ? report.Read(vessel) : null;

    public void Recover(Exception fault)
    {
        autopilot.Fail(new GuidanceFailure(
            FailureCause.Fault,
            $"A fault in the plugin: {fault.Message}",
            "Start guidance again. If it recurs, report it with the log."));
        manual.Release("a fault in the plugin");
        Science.Abandon();
    }

    private void ExpectSeparation() => monitor?.ExpectSeparation();

    private void BeforeButton()
    {
        ExpectSeparation();
        host.Science.ExpectResults();
    }

    private void StepGuidance()
    {
        active.WatchStaging(autopilot, static each => each.Step());
        var hasLostControl = autopilot.Failure is { Cause: FailureCause.ControlLost };
        if (hasLostControl && active.State is { Commandable: true, IsOnGround: false }) monitor?.ReportAttitudeLost();
    }

    private void YieldToPlayer()
    {
        if (!autopilot.IsRunning && !manual.IsHeld && timedWarp.Until is null) return;
        var phase = autopilot.IsRunning ? autopilot.Run!.Phase?.Name : null;
        events.Emit(new ManualOverrideEvent { GuidancePhase = phase });
        autopilot.Stop("The player took the controls.");
        manual.Release("the player took the controls");
        timedWarp.End("the player took the controls");
    }

    private void Observe()
    {
        var before = last;
        active.Refresh();
        last = new Sighting(active.Vessel, active.FlightNumber, active.State.PartCount, active.DeltaVSpent);
        crew.Observe();
        heat.Observe();
        var isSameFlight = last.FlightNumber == before.FlightNumber;
        if (isSameFlight && before.Vessel is { } previous && last.Vessel is { } present)
        {
            if (present != previous && outside.WhoBoarded(present) is { } kerbal) Boarded(kerbal, previous, present);
            else ObserveDockingOrSwitch(previous, present, hasGrown: last.PartCount > before.PartCount);
        }

        if (last.Vessel != before.Vessel) FollowVessel(before.DeltaVSpent);
        if (last.Vessel != before.Vessel || last.PartCount > before.PartCount) names.Follow(last.Vessel);
        else if (last.PartCount < before.PartCount) names.ReturnNameIfParted();
        if (!isSameFlight) autopilot.Forget();
        monitor?.Observe(heat.Latest?.PartId);
        rateWarp.Observe(isTimed: timedWarp.Until is not null);
    }

    /// <summary>A docking leaves a larger vessel: the same one, or another that has swallowed it.</summary>
    private void ObserveDockingOrSwitch(IVessel previous, IVessel present, bool hasGrown)
    {
        if (hasGrown && (present == previous || host.Fleet.Track(previous.Id) is null))
        {
            events.Emit(new DockedEvent { VesselId = present.Id, Previous = previous.Id, PartCount = last.PartCount });
            if (autopilot is { IsRunning: true, Run.Goal: DockingGoal goal }) names.NameAfter(goal.TargetName, present);
            autopilot.Docked();
        }
        else if (present != previous)
        {
            events.Emit(new VesselSwitchedEvent { VesselId = present.Id, Previous = previous.Id });
        }
    }

    private void Boarded(string kerbal, IVessel previous, IVessel present)
    {
        events.Emit(new VesselSwitchedEvent { VesselId = present.Id, Previous = previous.Id });
        events.Emit(new BoardedEvent { Kerbal = kerbal, VesselId = present.Id });
        autopilot.Docked();
        outside.NoteBoarding(kerbal, present);
    }

    /// <param name="deltaVSpent">By the vessel before.</param>
    private void FollowVessel(double deltaVSpent)
    {
        if (active.IsLost) monitor?.ReportLoss(deltaVSpent, heat.First?.PartId);
        monitor = active.Vessel is null ? null : new FlightMonitor(active.State, events);
        outside.Follow(active.Vessel);
        autopilot.FollowVessel();
        manual.FollowVessel();
        timedWarp.End("the active vessel changed");
    }

    private readonly record struct Sighting(IVessel? Vessel, int FlightNumber, int PartCount, double DeltaVSpent);
}
