using System.Diagnostics;
using System.Threading;
using KspMcp.Core.Bridge;
using KspMcp.Core.Bridge.Http;
using KspMcp.Core.Career;
using KspMcp.Core.Career.Contracts;
using KspMcp.Core.Commands;
using KspMcp.Core.Editor;
using KspMcp.Core.Events;
using KspMcp.Core.Flight;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Missions;
using KspMcp.Core.Navigation;
using KspMcp.Core.Saves;
using KspMcp.Core.Scenes;
using KspMcp.Core.Snapshots;

namespace KspMcp.Core;

/// <summary>All of Core, wired to one host, whose main thread calls it once a frame and once a physics step.</summary>
public sealed class Runtime : IDisposable
{
    private static readonly DateTime CursorEpoch = new(2025, 1, 1, 0, 0, 0, DateTimeKind.Utc);

    private readonly IHost host;
    private readonly BridgeConfig config;
    private readonly FaultLog faults;
    private readonly FeatureSet features;
    private readonly PauseControl pause;
    private readonly SceneMonitor scenes;
    private readonly ContractWatch contracts;
    private readonly MissionLease lease;
    private readonly StopButton stop;
    private readonly Timekeeper timekeeper;
    private readonly CommandRouter router;
    private readonly CommandQueue queue;
    private readonly CommandPump pump;
    private readonly Identity identity;
    private readonly TelemetryPublisher publisher;
    private readonly AutoResetEvent work = new(false);
    private readonly Stopwatch sincePublished = Stopwatch.StartNew();
    private HttpServer? server;
    private long frame;
    private long snapshotCount;

    /// <param name="firstCursor">
    /// Where event cursors start. By default it is the wall clock, so that those of an earlier run are out of the ring.
    /// </param>
    /// <param name="hostCommands">Those that only this host has.</param>
    public Runtime(IHost host, BridgeConfig config, long? firstCursor = null, IEnumerable<Command>? hostCommands = null)
    {
        this.host = host;
        this.config = config;
        faults = new FaultLog(host.Log);
        Events = new EventRing(firstCursor ?? WallClockCursor(), () => host.Universe.Ut);
        var editor = new EditorFeature(host, Events, config.BuildTimeBudgetMs);
        var flight = new FlightFeature(host, Events);
        features = new FeatureSet([editor, flight], faults);
        pause = new PauseControl(host);
        Timeline = new Timeline(host.Universe);
        scenes = new SceneMonitor(host, pause, Timeline, Events);
        contracts = new ContractWatch(host, Events, faults);
        lease = new MissionLease(pause, flight, Events);
        flight.Science.OpenMission = () => lease.Summary?.MissionId;
        stop = new StopButton(host.Scenes, pause, flight, lease, Events);
        Agenda = new Agenda(host);
        timekeeper = new Timekeeper(host, Agenda, lease, pause, flight, Timeline, Events);

        var saves = new SaveStore(host, config.AllowedSaves);
        ICommandFilter[] filters = [new Permissions(saves, lease), new CareerLocks(host), timekeeper, stop, scenes];
        router = new CommandRouter(host, Events, config.TaskRules is { } rules ? [rules, .. filters] : filters);
        router.Add([.. CommandsOfAnyScene(saves, editor), .. features.Commands, .. hostCommands ?? []]);
        router.Add(new AgendaCommands(host, Agenda, lease, Timeline, flight, Events).All(() => router.Caller));

        queue = new CommandQueue(Wake);
        pump = new CommandPump(queue, router, config, host.Log);
        var runId = Guid.NewGuid().ToString("N");
        identity = new Identity(host.Backend, host.Pace, host.GameVersion, runId, [.. router.Names])
        {
            Withheld = config.TaskRules?.Withheld ?? [],
        };
        publisher = new TelemetryPublisher(TakeSnapshot(), Events, Wake);
    }

    /// <summary>Raised before clients are told anything, for a host that must first put it on disk.</summary>
    public event Action? Answering;

    public EventRing Events { get; }
    public Timeline Timeline { get; }
    public Agenda Agenda { get; }

    /// <summary>Counts the calls that were let through to change the game.</summary>
    public long ChangeCount => router.ChangeCount;

    /// <summary>What a repeat of each <c>request_id</c> is answered with.</summary>
    public FifoCache<JsonObject> FirstReplies => router.FirstReplies;

    /// <summary>The commands that have a handler.</summary>
    public IEnumerable<Declaration> Handled => router.Handled;

    /// <summary>At turn pace: a client waits, and the step that it waits for has not come.</summary>
    public bool WantsSteps => publisher.WantsSteps(Events.Cursor, frame);

    /// <summary>There is work for frames to do, though the clock may stand still.</summary>
    public bool IsBusy => pump.IsBusy || features.IsBusy;

    /// <returns>The port.</returns>
    /// <exception cref="System.Net.Sockets.SocketException">The port is taken.</exception>
    public int Listen()
    {
        var routes = new Routes(new Access(config.Token), publisher, queue, identity.RunId);
        server = new HttpServer(config.Port, routes.Answer, host.Log);
        return server.Port;
    }

    /// <summary>Runs a command at once, for a caller that is on the main thread.</summary>
    public JsonObject Execute(string command, JsonObject arguments, string owner = "") =>
        router.Run(command, new JsonFields(arguments), owner);

    public void Frame()
    {
        scenes.Observe();
        stop.Frame();
        pump.RunSome();
        pause.Frame();
        lease.Frame();
        timekeeper.Watch();
        // Again, so that a pause is reported with the command that caused it.
        scenes.Observe();
        features.Frame();
        contracts.Observe();
        try
        {
            if (IsSnapshotDue()) Publish();
        }
        finally
        {
            pump.SendReplies();
        }
    }

    public void PhysicsStep()
    {
        frame++;
        features.PhysicsStep();
        contracts.Observe();
        timekeeper.Watch();
    }

    /// <summary>Sleeps until a command or a poll comes, for a host that has nothing else to do.</summary>
    public void WaitForWork(TimeSpan longest) => work.WaitOne(longest);

    public void Dispose() => server?.Dispose();

    private static long WallClockCursor() => Math.Max(0, (long)(DateTime.UtcNow - CursorEpoch).TotalMilliseconds);

    private IEnumerable<Command> CommandsOfAnyScene(SaveStore saves, EditorFeature editor)
    {
        var sources = new PartsSources(host, editor.Reading);
        var checkpoints = new Checkpoints(host, saves, Timeline, editor.KeepUnsaved);
        return
        [
            new BatchCommand(router).Command,
            .. new SceneCommands(host.Scenes, pause, editor.KeepUnsaved).All,
            .. new SaveCommands(host, saves, checkpoints, Timeline, editor.KeepUnsaved).All,
            .. checkpoints.Commands,
            .. new CareerCommands(host).All,
            .. lease.Commands(() => router.Caller),
            stop.Command,
            Timeline.Command,
            new BodiesCommand(host).Command,
            new ScreenshotCommand(host).Command,
            new SnapshotCommand(host, editor.CraftText).Command,
            new DriveForecastCommand(host, sources).Command,
            new LadderCommand(host, sources).Command,
            new ManifestCommand(sources, host).Command,
            .. new EntryForecastCommand(host, sources).All,
        ];
    }

    private void Wake() => work.Set();

    private void Publish()
    {
        Answering?.Invoke();
        publisher.Publish(TakeSnapshot());
    }

    private bool IsSnapshotDue()
    {
        var latest = publisher.Latest;
        if (pump.HasReplies || Events.Cursor != latest.EventCursor) return true;
        if (sincePublished.Elapsed.TotalMilliseconds >= config.TelemetryIntervalMs) return true;
        if (frame == latest.Frame) return false;
        var hasTurnEnded = host.Pace == Pace.Turn && server is not null && !WantsSteps;
        return hasTurnEnded || publisher.IsAwaited(Events.Cursor, frame);
    }

    private Snapshot TakeSnapshot()
    {
        sincePublished.Restart();
        snapshotCount++;
        // The sections come first, since a feature that fails in one may emit an event.
        Section[] sections = [.. features.Sections(), new("performance", pump.Performance())];
        var scene = host.Scenes;
        return new Snapshot
        {
            Identity = identity,
            Sequence = Sequence(),
            Frame = frame,
            Ut = host.Universe.Ut,
            EventCursor = Events.Cursor,
            Scene = scene.Current,
            IsReady = scene.IsReady,
            PausedBy = pause.PausedBy,
            Stopped = stop.Notice,
            Lease = lease.Summary,
            Parked = Agenda.Appointments,
            Rules = scene is { IsReady: true, SaveName: not null } ? ReadRules() : null,
            SaveName = scene.SaveName,
            GameMode = scene.GameMode,
            Fallbacks = host.Fallbacks.Taken,
            Sections = sections,
        };
    }

    // The wall clock brings snapshots too. So that a seeded run repeats, turn pace counts what has happened instead.
    private long Sequence() => host.Pace == Pace.Turn ? frame + Events.Emitted + router.ChangeCount : snapshotCount;

    private SaveRules? ReadRules()
    {
        try
        {
            return host.Rules;
        }
        catch (Exception fault)
        {
            faults.Note("A fault in the save's rules", fault);
            return null;
        }
    }
}
