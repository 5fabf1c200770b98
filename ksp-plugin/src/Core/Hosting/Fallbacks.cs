using KspMcp.Core.Json;

namespace KspMcp.Core.Hosting;

/// <summary>The assumptions of docs/game-api.md for which there is a second way, by their names there.</summary>
public enum Assumption
{
    DockingSurvivor,
    EditorRestart,
    GearReversal,
    LaunchTests,
    PartStamps,
    PausedWarp,
    PortPose,
    PrefabFigures,
    QuietExperiment,
    ReportedTorque,
    SandboxLimits,
    SaveUpgrade,
    StageCounter,
    Undocking,
    VesselType,
}

/// <summary>Each assumption about the game that has proved wrong since it started. Any thread may use it.</summary>
public sealed class Fallbacks(Action<string> log)
{
    private readonly HashSet<Assumption> wrong = [];

    /// <summary>A list that has been given out never changes.</summary>
    public IReadOnlyList<Fallback> Taken { get; private set; } = [];

    /// <summary>Only the first report of an assumption is kept and logged.</summary>
    /// <param name="message">What was seen, and what is done instead.</param>
    public void Report(Assumption assumption, string message)
    {
        var name = WireName.Of(assumption);
        lock (wrong)
        {
            if (!wrong.Add(assumption)) return;
            Taken = [.. Taken, new Fallback { Assumption = name, Message = message }];
        }
        log($"Second way for {name}: {message}");
    }
}
