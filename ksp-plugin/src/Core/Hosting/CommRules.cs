namespace KspMcp.Core.Hosting;

/// <summary>A save's figures for CommNet. The defaults are those of a Normal game, fully upgraded.</summary>
public sealed record CommRules
{
    /// <summary>Of each ground station, with the difficulty's modifier.</summary>
    public double StationPower { get; init; } = 250e9;

    /// <summary>Times the power of each antenna.</summary>
    public double RangeModifier { get; init; } = 1;

    /// <summary>The share of an airless body's radius that blocks a link.</summary>
    public double OcclusionVacuum { get; init; } = 0.9;

    /// <summary>The same, of a body with air.</summary>
    public double OcclusionAtmosphere { get; init; } = 0.75;

    /// <summary>Without them there is only the space centre's.</summary>
    public bool HasExtraStations { get; init; } = true;

    /// <summary>A probe with no link has no control at all.</summary>
    public bool IsSignalRequired { get; init; }
}
