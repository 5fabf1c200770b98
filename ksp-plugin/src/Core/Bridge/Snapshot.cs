using KspMcp.Core.Commands;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Bridge;

/// <summary>What stays the same for as long as the host runs.</summary>
public sealed record Identity(
    Backend Backend, Pace Pace, string GameVersion, string RunId, IReadOnlyList<string> Capabilities)
{
    /// <summary>By a scored task.</summary>
    public IReadOnlyList<string> Withheld { get; init; } = [];

    public static string Version { get; } = typeof(Identity).Assembly.GetName().Version.ToString(3);
}

/// <summary>
/// The game at one instant. Nothing in it changes once it is published, so any thread may read it. It becomes JSON
/// only on the thread of a client that asks.
/// </summary>
public sealed record Snapshot
{
    public required Identity Identity { get; init; }
    public required long Sequence { get; init; }
    public required long Frame { get; init; }
    public required double Ut { get; init; }
    public required long EventCursor { get; init; }
    public required Scene Scene { get; init; }
    public required bool IsReady { get; init; }
    public required string? PausedBy { get; init; }
    public string? Stopped { get; init; }
    public required LeaseSummary? Lease { get; init; }
    public IReadOnlyList<Appointment> Parked { get; init; } = [];
    public required SaveRules? Rules { get; init; }
    public required string? SaveName { get; init; }
    public required string? GameMode { get; init; }
    public IReadOnlyList<Fallback> Fallbacks { get; init; } = [];
    public required IReadOnlyList<Section> Sections { get; init; }

    /// <summary>For a client without the token.</summary>
    public JsonObject PublicStatus() =>
        new() { ["version"] = Identity.Version, ["scene"] = Scene.ToWire(), ["authorized"] = false };

    public BridgeStatus Status() => new()
    {
        SnapshotHeader = Header(),
        Backend = Identity.Backend,
        Version = Identity.Version,
        GameVersion = Identity.GameVersion,
        Protocol = WireLimits.Protocol,
        Save = SaveName,
        GameMode = GameMode,
        Career = Rules is null || Rules == SaveRules.Sandbox ? null : Describe(Rules),
        MissionLease = Lease,
        ParkedMissions = Parked,
        Capabilities = Identity.Capabilities,
        Fallbacks = Fallbacks,
        Withheld = Identity.Withheld,
    };

    /// <summary>What status and telemetry share.</summary>
    public SnapshotHeader Header() => new()
    {
        RunId = Identity.RunId,
        Pace = Identity.Pace,
        Frame = Frame,
        Ut = Ut,
        Scene = Scene,
        Ready = IsReady,
        Paused = PausedBy is not null,
        PausedBy = PausedBy,
        Stopped = Stopped,
        EventCursor = EventCursor,
    };

    private static CareerStatus Describe(SaveRules rules) => new()
    {
        Funds = rules.Funds,
        Science = rules.Science,
        Reputation = rules.Reputation,
        Commnet = rules.NeedsAntenna,
        FacilityLimits = new FacilityLimitRows
        {
            VAB = Describe(rules.Vab),
            SPH = Describe(rules.Sph),
            ResourceTransfer = rules.AllowsPumping,
            NumberedActionGroups = rules.AllowsNumberedGroups,
            EvaAnywhere = rules.AllowsEvaAnywhere,
            Flags = rules.AllowsFlags,
            SurfaceSamples = rules.AllowsSamples,
        },
    };

    // An infinite number is written as null, and an infinite size must be one null too.
    private static SiteLimits Describe(FacilityLimits site) => new()
    {
        MaxParts = site.MaxParts,
        MaxMass = site.MaxMass,
        MaxSize = Scalar.IsFinite(site.MaxSize.Y) ? site.MaxSize : null,
    };
}
