using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance;
using KspMcp.Core.Hosting;
using KspMcp.Core.Scenes;

namespace KspMcp.Core.Flight;

/// <summary>Staging, abort and recovery. Each reports what the host shows afterwards, not what was asked.</summary>
public sealed class VesselCommands(
    IHost host, ActiveVessel active, Autopilot autopilot, ManualControl manual, TimedWarp timedWarp, IEventSink events)
{
    public IEnumerable<Command> All =>
    [
        Command.Of(FireStage.Declaration, _ => Stage()),
        Command.Of(AbortFlight.Declaration, _ => Abort()),
        Command.Of(RecoverVessel.Declaration, _ => Recover()),
    ];

    private StagedReply Stage()
    {
        var vessel = active.RequireCommandable();
        PauseControl.RequireRunning(host.Scenes);
        if (autopilot.Run?.Goal is RocketGoal { Autostage: true })
            autopilot.RequireIdle("Staging by hand, unless autostage is false,");
        var before = active.State.Stage;
        if (before <= 0)
        {
            throw new CommandException(
                ErrorCode.NoStageLeft, "Every stage has been fired.", "Work single parts with ksp_flight_part_action.");
        }
        active.RequireOffRails("stage");

        var nextStage = vessel.Describe().Parts().Where(part => part.IsStaged && part.Stage == before - 1);
        var activated = nextStage.Select(part => part.Id).ToList();
        if (host.Flight.CanStage) active.WatchStaging(host.Flight, static flight => flight.Stage());
        active.Refresh();
        active.Require();
        if (active.State.Stage == before)
        {
            throw new CommandException(
                ErrorCode.StagingNotReady,
                "Nothing was fired: staging is dead for about half a second after each stage.",
                "Let a second pass with ksp_wait_for_event or ksp_watch, then stage again.");
        }
        return new StagedReply { Stage = active.State.Stage, PreviousStage = before, Activated = activated };
    }

    private AbortReply Abort()
    {
        var vessel = active.Require();
        active.RequireControl(ControlLevel.PartialUnmanned, "take any command");
        autopilot.Stop("Aborted.");
        manual.Release("aborted");
        timedWarp.End("aborted");
        if (host.Flight.Warp is { Index: > 0 } warp) host.Flight.SetWarp(warp.Mode, 0);
        vessel.SetThrottle(0);
        // A group fires only when it changes, so a second abort must first switch it off.
        if (vessel.GetGroup(ActionGroup.Abort)) vessel.SetGroup(ActionGroup.Abort, false);
        vessel.SetGroup(ActionGroup.Abort, true);
        var hasFired = vessel.GetGroup(ActionGroup.Abort);
        return new AbortReply { AbortFired = hasFired, Guidance = autopilot.State, Throttle = 0 };
    }

    private RecoveryReply Recover()
    {
        var vessel = active.Require();
        if (!vessel.IsRecoverable)
        {
            throw new CommandException(
                ErrorCode.NotRecoverable,
                $"Only a vessel at rest on {host.Universe.Home.Name} can be recovered; "
                + $"this one is {active.State.Situation.ToWire()} at {active.State.Body.Name}.",
                "Land and come to rest first, or give up the flight with ksp_game, action revert_to_editor.");
        }
        autopilot.Stop("The vessel was recovered.");
        manual.Release("the vessel was recovered");
        var id = vessel.Id;
        var crew = vessel.Crew.Select(kerbal => kerbal.Name).ToList();
        host.Flight.Recover();
        events.Emit(new RecoveredEvent { VesselId = id, Crew = crew });
        return new RecoveryReply { VesselId = id, Crew = crew, Scene = Scene.SpaceCenter };
    }
}
