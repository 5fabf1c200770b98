using System.Diagnostics;
using System.IO;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Missions;
using KspMcp.Simulator.Hosting;

namespace KspMcp.Simulator.Persistence;

/// <summary>
/// Keeps the open world on disk as it changes. A named world goes to its save's own file, as does a career that is
/// opened from one. Any other goes among the <see cref="RunningWorlds"/>, so that its save stays as it was last asked
/// to be.
/// </summary>
internal sealed class Autosave(Simulation simulation)
{
    // Wall time between two saves: while only the clock moves, and at the least for a world that has no name.
    private static readonly TimeSpan ClockInterval = TimeSpan.FromSeconds(2);
    private static readonly TimeSpan UnnamedInterval = TimeSpan.FromSeconds(0.25);

    private readonly Stopwatch sinceSaved = Stopwatch.StartNew();

    // By save; null for one that is another simulator's.
    private readonly Dictionary<string, IDisposable?> claims = [];

    private bool hasBegun;
    private Changes savedChanges;
    private double savedUt;

    public RunningWorlds Running { get; } = new(simulation.Host.Files);

    /// <summary>Why the last save failed; null if it did not.</summary>
    public string? Problem { get; private set; }

    private SimHost Host => simulation.Host;

    private bool IsNamed => Host.SaveName is { } save && claims.TryGetValue(save, out var claim) && claim is not null;

    private bool IsClockRunning => !Host.IsPaused && (Host.Pace == Pace.Realtime || simulation.Runtime.WantsSteps);

    /// <summary>Makes a save this simulator's own, to keep up to date whenever it is open.</summary>
    /// <exception cref="CommandException">It is another simulator's.</exception>
    public void Claim(string save)
    {
        claims[save] = UserFile.Guarded(Host.Files.Root!, () => Running.TryClaim(save)) ?? throw new CommandException(
            ErrorCode.SaveInUse,
            $"Another server is playing the world {Nearest.Quote(save)}.",
            "Close that server and call again, or start this one with another --save.");
    }

    /// <exception cref="CommandException">A named world cannot be written.</exception>
    public void Begin()
    {
        savedChanges = ReadChanges();
        savedUt = Host.Ut;
        Attempt(Running.RetireAbandoned);
        if (IsNamed) Attempt(Save);
        if (IsNamed && Problem is not null)
            throw new CommandException(ErrorCode.FileError, Problem, "Check the folder's permissions and free space.");
        simulation.Runtime.Answering += SaveIfDue;
        hasBegun = true;
    }

    public void End()
    {
        if (hasBegun) SaveLast();
        foreach (var claim in claims.Values) claim?.Dispose();
    }

    private void SaveLast()
    {
        var isOverwritten = IsNamed && Host.Files.HoldsAnotherWorld;
        if (isOverwritten || ReadChanges() != savedChanges || Host.Ut != savedUt) Attempt(Save);
        Attempt(Running.RetireOwn);
    }

    /// <summary>What a client is told of a named world is on disk first, unless the clock still runs.</summary>
    private void SaveIfDue()
    {
        Attempt(ClaimCareer);
        var leastInterval = IsNamed ? TimeSpan.Zero : UnnamedInterval;
        if (simulation.Runtime.IsBusy || sinceSaved.Elapsed < (Problem is null ? leastInterval : ClockInterval)) return;
        var isClockDue = Host.Ut != savedUt && (!IsClockRunning || sinceSaved.Elapsed >= ClockInterval);
        if (isClockDue || ReadChanges() != savedChanges) Attempt(Save);
    }

    private void Save()
    {
        sinceSaved.Restart();
        Write();
        savedChanges = ReadChanges();
        savedUt = Host.Ut;
        Problem = null;
    }

    /// <summary>A new game must take a new name, so a career could otherwise never be a named world.</summary>
    private void ClaimCareer()
    {
        if (claims.Count > 0 && !Host.Programme.IsSandbox && Host.SaveName is { } save && !claims.ContainsKey(save))
            claims[save] = Running.TryClaim(save);
    }

    private void Write()
    {
        var session = Host.SaveName is null ? null : Session.Of(Host, ReadMission());
        if (IsNamed) Host.Files.WritePersistent(TextOf(session));
        var isEmpty = Host.Sky.Fleet.Vessels.Count == 0 && session is null or { Craft: null, Mission: null };
        if (IsNamed || (isEmpty && Host.Programme.IsSandbox)) Running.DropOwn();
        else Running.WriteOwn(TextOf(session));
    }

    /// <summary>The history hears of it first, so that a kill cannot leave a file whose past is unknown.</summary>
    private string TextOf(Session? session)
    {
        var text = Host.Files.Serialize(session);
        Host.History?.Autosaving(text);
        return text;
    }

    private void Attempt(Action work)
    {
        try
        {
            work();
        }
        catch (Exception fault) when (fault is IOException or UnauthorizedAccessException)
        {
            var problem = $"The world could not be saved: {fault.Message}";
            if (Problem is null) Host.Log(problem);
            Problem = problem;
        }
    }

    private OpenMission? ReadMission() => OpenMission.In(simulation.Runtime) ?? Host.Files.MissionToReopen;

    private Changes ReadChanges() => new(
        simulation.Runtime.ChangeCount,
        Host.LoadCount,
        Host.Editor.Revision,
        ReadMission()?.Record?.ToString(),
        simulation.Runtime.Agenda.Parked,
        simulation.Runtime.Timeline.Present.Id);

    /// <summary>Differs after anything but the clock has changed the world.</summary>
    private readonly record struct Changes(
        long Commands, int Loads, int Edits, string? Mission, IReadOnlyList<ParkedMission> Parked, string Stretch);
}
