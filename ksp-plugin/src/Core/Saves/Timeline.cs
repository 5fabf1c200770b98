using KspMcp.Core.Commands;
using KspMcp.Core.Hosting;
using static System.FormattableString;

namespace KspMcp.Core.Saves;

/// <summary>
/// What lies in the past of the game as it now is. The clock cannot tell, since a load may lead to any time of another
/// history. So play is cut into stretches at each save and load, and a saved game keeps the stretches that led to it.
/// </summary>
public sealed class Timeline
{
    // Seconds by which the clock may seem to go back between two scenes of one game.
    private const double ClockJitter = 1;

    // Seconds by which it may go on while a scene loads, beyond one real second of the last warp.
    private const double LoadingTime = 600;

    private const int SavesRemembered = 4096;

    // Of the latest stretches. In a later run, a step from before them counts as undone.
    private const int StretchesKept = 256;

    private readonly IUniverse universe;

    // So that a stretch of another run of the game is not taken for one of this.
    private readonly string run = Guid.NewGuid().ToString("N").Substring(0, 8);

    // This one, and those whose timelines it has taken up.
    private readonly HashSet<string> knownRuns = [];

    private readonly FifoCache<Instant> bySha256 = new(SavesRemembered);
    private readonly List<Stretch> latest = [];
    private int count;
    private Opened? opened;

    public Timeline(IUniverse universe)
    {
        this.universe = universe;
        knownRuns.Add(run);
        Begin(past: null, LoadKind.None);
    }

    public Command Command => Command.Of(ReadTimeline.Declaration, Read);

    public Stretch Present => latest[latest.Count - 1];

    public Moment Moment => new() { Ut = universe.Ut, Stretch = Present.Id };

    private Instant Now => new(Present, universe.Ut);

    /// <summary>For a host that will open this game again in another run, with its mission.</summary>
    public TimelineJson Export()
    {
        var ids = new HashSet<string>(latest.Select(stretch => stretch.Id));
        var hashes = bySha256.Keys.Where(sha256 => ids.Contains(bySha256.Find(sha256)!.Stretch.Id));
        return new TimelineJson([.. latest], hashes.ToDictionary(sha256 => sha256, sha256 => bySha256.Find(sha256)!));
    }

    /// <summary>The game that is about to arrive is the one that an earlier run left, which is no load to it.</summary>
    public void Reopening(TimelineJson earlier)
    {
        knownRuns.UnionWith(earlier.Stretches.Select(stretch => RunOf(stretch.Id)));
        latest.InsertRange(0, earlier.Stretches);
        foreach (var save in earlier.Saves) bySha256.Add(save.Key, save.Value);
        opened = new Opened(LoadKind.None, new Instant(earlier.Stretches.Last(), universe.Ut));
    }

    /// <summary>The game as it now is has been written to a file with that hash.</summary>
    public void Saved(string sha256)
    {
        bySha256.Add(sha256, Now);
        Begin(Now, LoadKind.None);
    }

    /// <summary>Core has begun to load a checkpoint. One that it does not know has nothing in its past.</summary>
    public void OpeningCheckpoint(string sha256) => opened = new Opened(LoadKind.Known, bySha256.Find(sha256));

    /// <summary>Core has begun to load a save, which the game may have written by itself.</summary>
    public void OpeningSave(string sha256) =>
        opened = bySha256.Find(sha256) is { } past ? new Opened(LoadKind.Known, past) : Opened.ByClock;

    public void Reverting() => opened = Opened.ByClock;

    /// <summary>A scene of a game has become ready.</summary>
    /// <param name="lastUt">The clock when the scene before was last seen; null if that was of another save.</param>
    /// <param name="lastWarp">Its rate then.</param>
    /// <returns>Whether a game was loaded, by Core or by the player.</returns>
    public bool Arrive(double? lastUt, double lastWarp)
    {
        var load = opened;
        opened = null;
        var gap = universe.Ut - lastUt;
        var isElsewhere = gap is null || gap > LoadingTime + lastWarp;
        if (load is { Kind: not LoadKind.ByClock }) Begin(load.Past, load.Kind);
        else if (isElsewhere) Begin(past: null, LoadKind.Known);
        else if (load is not null || gap < -ClockJitter) Begin(Now, LoadKind.ByClock);
        else return false;
        return true;
    }

    /// <summary>It lies in the past of the game as it now is.</summary>
    public bool Stands(Moment moment) =>
        moment.Ut <= universe.Ut + ClockJitter && Read(new ReadTimeline { Moments = [moment] }).Standing == 1;

    private static string RunOf(string stretchId) => stretchId.Split('-')[0];

    private void Begin(Instant? past, LoadKind load)
    {
        latest.Add(new Stretch(Invariant($"{run}-{count++}"), past, load));
        latest.RemoveRange(0, Math.Max(0, latest.Count - StretchesKept));
    }

    private TimelineReply Read(ReadTimeline request)
    {
        var ends = new Dictionary<string, double>();
        var end = double.PositiveInfinity;
        var load = LoadKind.None;
        for (var at = new Instant(Present, end); at is not null; at = at.Stretch.Past)
        {
            end = Math.Min(end, at.Ut);
            ends[at.Stretch.Id] = end;
            if (load == LoadKind.None && !ends.ContainsKey(request.Since ?? "")) load = at.Stretch.Load;
        }
        bool IsPast(Moment moment) =>
            !IsKnown(moment.Stretch)
            || (ends.TryGetValue(moment.Stretch!, out var until) && moment.Ut <= until + ClockJitter);

        return new TimelineReply
        {
            Stretch = Present.Id,
            Standing = request.Moments.TakeWhile(IsPast).Count(),
            Load = IsKnown(request.Since) ? load : LoadKind.None,
        };
    }

    /// <summary>Of any other, only the clock can tell.</summary>
    private bool IsKnown(string? stretchId) => stretchId is not null && knownRuns.Contains(RunOf(stretchId));

    private sealed record Opened(LoadKind Kind, Instant? Past)
    {
        public static readonly Opened ByClock = new(LoadKind.ByClock, null);
    }
}
