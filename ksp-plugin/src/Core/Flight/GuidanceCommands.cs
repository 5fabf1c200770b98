using KspMcp.Core.Commands;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Aerobraking;
using KspMcp.Core.Guidance.Ascent;
using KspMcp.Core.Guidance.Aviation;
using KspMcp.Core.Guidance.Aviation.Spaceplanes;
using KspMcp.Core.Guidance.Docking;
using KspMcp.Core.Guidance.Hops;
using KspMcp.Core.Guidance.Driving;
using KspMcp.Core.Guidance.Landing;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Guidance.Rendezvous;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Navigation;

namespace KspMcp.Core.Flight;

/// <summary>Makes a goal of each profile's request and hands it to the autopilot, and reports how it goes.</summary>
public sealed class GuidanceCommands(
    IHost host, ActiveVessel active, Autopilot autopilot, ManualControl manual, TimedWarp warp)
{
    // Game seconds to a real one at turn pace: the least that the simulator is held to.
    private const double TurnPaceSpeed = 100;

    public IEnumerable<Command> All =>
    [
        Command.Of(FlyAscent.Declaration, request =>
            StartOrbit(Profile.Ascent, request.OrbitTargets, request.GuidanceOptions)),
        Command.Of(FlyOrbit.Declaration, request =>
            StartOrbit(Profile.Orbit, request.OrbitTargets, request.GuidanceOptions)),
        Command.Of(FlyHop.Declaration, request =>
            Start(Profile.Hop, request.GuidanceOptions, _ => HopGoal.Read(request, State.Body))),
        Command.Of(FlyNodeBurn.Declaration, request =>
            StartNode(request.GivenNode, request.GuidanceOptions, request.EndEnergy)),
        Command.Of(StartManeuverBurn.Declaration, request => StartNode(request.GivenNode, request.GuidanceOptions)),
        Command.Of(FlyLanding.Declaration, request => StartLanding(
            Profile.Landing, request.LandingPlace, request.AllowSplashdown, request.EntryAim, request.GuidanceOptions)),
        Command.Of(StartSoftLanding.Declaration, request => StartLanding(
            Profile.Landing, request.LandingPlace, request.AllowSplashdown, new EntryAim(), request.GuidanceOptions)),
        Command.Of(FlyReentry.Declaration, request => StartLanding(
            Profile.Reentry, request.LandingPlace, request.AllowSplashdown, request.EntryAim, request.GuidanceOptions)),
        Command.Of(FlyAerobrake.Declaration, request => Start(
            Profile.Aerobrake, request.GuidanceOptions, _ => AerobrakingGoal.Read(request.TargetApoapsis, State.Body))),
        Command.Of(FlyRendezvous.Declaration, StartRendezvous),
        Command.Of(FlyDocking.Declaration, StartDocking),
        Command.Of(FlyDrive.Declaration, request =>
            Start(Profile.Drive, request.GuidanceOptions, _ => DriveGoal.Read(request, State))),
        Command.Of(FlyTakeOff.Declaration, request =>
            StartAircraft(Profile.TakeOff, request.GuidanceOptions, () => new TakeOffGoal())),
        Command.Of(FlyCourse.Declaration, request =>
            StartAircraft(Profile.Fly, request.GuidanceOptions, () => CourseGoal.Read(request, host.Universe, State))),
        Command.Of(FlyApproach.Declaration, request =>
            StartAircraft(Profile.Approach, request.GuidanceOptions, () => ApproachGoal.Read(request))),
        Command.Of(ContinueGuidance.Declaration, Continue),
        Command.Of(ReadGuidance.Declaration, _ => Status()),
        Command.Of(StopGuidance.Declaration, _ => Stop()),
    ];

    private VesselState State => active.State;
    private Aircraft? LastAircraft => (autopilot.Run?.Goal as AircraftGoal)?.Aircraft;

    private GuidanceReply StartOrbit(Profile profile, OrbitTargets targets, GuidanceOptions options) =>
        Start(profile, options, vessel =>
        {
            var goal = OrbitGoal.Read(targets, State.Body, allowsArc: profile == Profile.Ascent);
            var isOnWings = goal.Periapsis is not null && SpaceplaneGoal.Suits(vessel, State);
            return isOnWings ? new SpaceplaneGoal(goal) { Earlier = LastAircraft } : goal;
        });

    private GuidanceReply StartNode(GivenNode node, GuidanceOptions options, double? endEnergy = null) =>
        Start(Profile.NodeBurn, options, _ => NodeGoal.Read(node, host.Flight, State) with { EndEnergy = endEnergy });

    private GuidanceReply StartLanding(
        Profile profile, LandingPlace place, bool splashdown, EntryAim aim, GuidanceOptions options) =>
        Start(profile, options, _ => LandingGoal.Read(profile, place, splashdown, host.Universe, State) with
        {
            IsAimed = aim.AsAimed,
            IsSpotRough = aim.IsPlaceRough,
            EntryAltitude = aim.EntryAltitude,
        });

    private GuidanceReply StartRendezvous(FlyRendezvous request) => Start(
        Profile.Rendezvous, request.GuidanceOptions, vessel => RendezvousGoal.Read(request, host.Fleet, vessel, State));

    private GuidanceReply StartDocking(FlyDocking request) =>
        Start(Profile.Dock, request.GuidanceOptions, vessel => DockingGoal.Read(request, host.Fleet, vessel, State));

    private GuidanceReply StartAircraft(Profile profile, GuidanceOptions options, Func<AircraftGoal> readGoal) =>
        Start(profile, options, _ => readGoal() with { Earlier = LastAircraft });

    private GuidanceReply Start(Profile profile, GuidanceOptions options, Func<IVessel, GuidanceGoal> readGoal)
    {
        var vessel = active.RequireCommandable();
        if (autopilot.Run?.Goal.Yields != true) autopilot.RequireIdle("A second start");
        EvaCommands.RequireVehicle(host);
        var goal = readGoal(vessel) with { Profile = profile, Options = options };
        return Start(autopilot.Prepare(vessel, goal));
    }

    public GuidanceReply Start(GuidanceRun run)
    {
        // Nothing can be refused from here on.
        autopilot.Stop("Other guidance took over.");
        TakeOver();
        autopilot.Start(run);
        return Status();
    }

    private GuidanceReply Continue(ContinueGuidance request)
    {
        active.Require();
        autopilot.Continue(request.Label);
        if (autopilot.IsRunning) TakeOver();
        return Status();
    }

    private void TakeOver()
    {
        warp.End("guidance took over");
        manual.Release("guidance took over");
    }

    private GuidanceReply Stop()
    {
        autopilot.Stop("Stopped on request.");
        warp.End("it was stopped on request");
        return Status();
    }

    private GuidanceReply Status()
    {
        var run = autopilot.Run;
        return new GuidanceReply
        {
            State = autopilot.State,
            Phase = autopilot.State == GuidanceState.Succeeded ? run?.Goal.LastPhase : run?.Phase?.Name,
            Reason = autopilot.Reason,
            Cause = autopilot.Failure?.Cause,
            Hint = autopilot.Failure?.Hint,
            GoalStatus = run?.Goal.Report() ?? new GoalStatus(),
            Run = run is null ? null : StatusOf(run),
        };
    }

    private RunStatus StatusOf(GuidanceRun run)
    {
        var isRunning = autopilot.IsRunning;
        var stick = isRunning ? run.Pilot.Stick : Vec3.Zero;
        var remaining = isRunning && run.Phase is { } phase ? phase.TimeRemaining : 0;
        var isActive = run.Vessel == active.Vessel;
        return new RunStatus
        {
            Profile = run.Goal.Profile,
            Label = run.Goal.Options.Label,
            Throttle = isRunning ? run.Pilot.Throttle : 0,
            Pitch = stick.X,
            Yaw = stick.Y,
            Roll = stick.Z,
            AttitudeError = run.Pilot.AttitudeError / Scalar.Degree,
            IgnitionHold = isRunning && run.Pilot.IsHoldingForIgnition,
            Oscillation = run.Pilot.Oscillation,
            TimeRemaining = remaining,
            EtaRealS = isRunning ? Math.Ceiling(RealSeconds(remaining)) : 0,
            Orbit = isActive ? OrbitReport.Figures(State.Body, State.Orbit) : null,
            DeltaVSpent = isActive ? active.DeltaVSpent : null,
        };
    }

    private double RealSeconds(double gameSeconds) =>
        gameSeconds / host.Flight.Warp.Rate / (host.Pace == Pace.Turn ? TurnPaceSpeed : 1);
}
