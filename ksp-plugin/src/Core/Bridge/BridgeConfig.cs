using KspMcp.Core.Commands;

namespace KspMcp.Core.Bridge;

/// <summary>The settings in <c>config.cfg</c>.</summary>
public sealed record BridgeConfig
{
    private const int FormatVersion = 1;

    private static readonly string[] Keys =
    [
        "version", "port", "token", "telemetryIntervalMs", "commandTimeBudgetMs", "buildTimeBudgetMs",
        "maxRequestsPerFrame", "verboseLogging", "allowedSaves",
    ];

    /// <summary>0 takes any free port.</summary>
    public int Port { get; init; } = 8765;

    public string? Token { get; init; }
    public double TelemetryIntervalMs { get; init; } = 50;
    public double CommandTimeBudgetMs { get; init; } = 4;
    public double BuildTimeBudgetMs { get; init; } = 4;
    public int MaxRequestsPerFrame { get; init; } = 16;
    public bool VerboseLogging { get; init; }

    /// <summary>The saves that may be changed; empty for all.</summary>
    public IReadOnlyList<string> AllowedSaves { get; init; } = [];

    /// <summary>Of the scored task that a simulator serves. No file sets them.</summary>
    public TaskRules? TaskRules { get; init; }

    /// <summary>A bad value keeps its default, with a warning.</summary>
    public static BridgeConfig Parse(string text, Action<string> warn)
    {
        var file = new SettingsFile(text, Keys, warn);
        var usual = new BridgeConfig();
        // It is read only for the warning about another version.
        _ = file.Integer("version", 1, FormatVersion, FormatVersion);
        return new BridgeConfig
        {
            Port = file.Integer("port", 1, ushort.MaxValue, usual.Port),
            Token = file.Text("token"),
            TelemetryIntervalMs = file.Number("telemetryIntervalMs", 25, 1000, usual.TelemetryIntervalMs),
            CommandTimeBudgetMs = file.Number("commandTimeBudgetMs", 0.5, 50, usual.CommandTimeBudgetMs),
            BuildTimeBudgetMs = file.Number("buildTimeBudgetMs", 0.5, 50, usual.BuildTimeBudgetMs),
            MaxRequestsPerFrame =
                file.Integer("maxRequestsPerFrame", 1, CommandQueue.Capacity, usual.MaxRequestsPerFrame),
            VerboseLogging = file.Flag("verboseLogging"),
            AllowedSaves = file.List("allowedSaves") ?? usual.AllowedSaves,
        };
    }
}
