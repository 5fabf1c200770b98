using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Flight;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Scenes;

namespace KspMcp.Core.Missions;

/// <summary>A person's Stop. It stays pressed until the game is resumed, so that whoever asks is told of it.</summary>
public sealed class StopButton(
    IScenes scenes, PauseControl pause, FlightFeature flight, MissionLease lease, IEventSink events) : ICommandFilter
{
    private const string Sentence = "Stop was pressed in mission control, by a person.";

    // Every profile is started under the name of the first.
    private static readonly string[] GuidanceStarts =
        [FlyAscent.Declaration.Name, StartManeuverBurn.Declaration.Name, StartSoftLanding.Declaration.Name];

    private static readonly Declaration[] KerbalsGoals =
        [WalkKerbal.Declaration, FlyKerbal.Declaration, BoardVessel.Declaration, PlantKerbalsFlag.Declaration];

    private bool isPressed;

    // The scene in which it has held the clock, and whether that one could be paused. Null while one loads.
    private (int LoadCount, bool HasPaused)? held;

    public Command Command => Command.Of(PressStop.Declaration, _ => Press());

    /// <summary>Null unless it is pressed.</summary>
    public string? Notice => isPressed ? Sentence : null;

    private bool HasMission => lease.Summary is not null;

    public JsonObject Run(CommandCall call, Func<JsonObject> next)
    {
        if (!isPressed) return next();
        if (call.Declaration == ResumeGame.Declaration) Release(call);
        else if (StartsGuidance(call.Declaration)) throw NothingFlies();
        var (wasReady, loadCount) = (scenes.IsReady, scenes.LoadCount);
        var reply = next();
        // Only the player's own change of scene ends it.
        if ((wasReady && !scenes.IsReady) || scenes.LoadCount != loadCount) held = null;
        return reply;
    }

    public void Frame()
    {
        if (!isPressed || !scenes.IsReady) return;
        if (held is not var (loadCount, hasPaused)) Hold();
        else if (loadCount == scenes.LoadCount) isPressed = scenes.IsPaused || !hasPaused;
        else if (HasMission) Hold();
        else isPressed = false;
    }

    private static bool StartsGuidance(Declaration command) =>
        GuidanceStarts.Contains(command.Name) || KerbalsGoals.Contains(command);

    /// <summary>A game that ran on while its mission stood would fall with the engines off.</summary>
    private void Release(CommandCall resume)
    {
        if (HasMission && resume.Arguments.Flag("for_mission") != true)
        {
            throw new CommandException(
                ErrorCode.MissionStopped,
                $"{Sentence} The mission waits, so nothing would fly the vessel.",
                "Go on with ksp_mission_control, action resume. To fly by hand, cancel the mission first.");
        }
        isPressed = false;
    }

    private CommandException NothingFlies() => new(
        ErrorCode.GamePaused,
        $"{Sentence} Guidance was not started.",
        $"Ask the player. Then call {(HasMission ? "ksp_mission_control" : "ksp_game")} with action resume.");

    private StopReply Press()
    {
        // First, so that a mission hears of Stop before it hears of all that Stop ends.
        events.Emit(new StopRequestedEvent { MissionId = lease.Summary?.MissionId });
        var guidance = flight.StopAll(Sentence);
        held = null;
        if (scenes.IsReady) Hold();
        isPressed = HasMission || scenes.IsPaused || !scenes.IsReady;
        return new StopReply { SceneReply = scenes.Report(), Lease = lease.Summary, Guidance = guidance };
    }

    private void Hold()
    {
        pause.Halt("stop");
        held = (scenes.LoadCount, scenes.IsPaused);
    }
}
