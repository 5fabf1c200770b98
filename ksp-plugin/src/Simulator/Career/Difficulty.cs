using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career;

/// <summary>One of the game's four presets.</summary>
public sealed class Difficulty
{
    private static readonly Lazy<IReadOnlyList<JsonFields>> Rows = new(() => DataFile.Rows("difficulties.json"));

    public Difficulty(DifficultyName name) => Name = name;

    public DifficultyName Name { get; }
    public double StartingFunds => Row.Figure("funds");

    /// <summary>On funds, science and reputation that are earned.</summary>
    public double GainMultiplier => Row.Figure("gain_multiplier");

    /// <summary>On penalties, and on the prices of facilities and kerbals.</summary>
    public double LossMultiplier => Row.Figure("loss_multiplier");

    public double DeclineReputation => Row.Figure("decline_reputation");
    public double OreAbundance => Row.Figure("ore_abundance");
    public bool HasEntryCosts => Row.Is("entry_costs");
    public bool CrewRespawn => Row.Is("crew_respawn");
    public bool AllowsReverting => Row.Is("revert_and_quickload");
    public bool AllowsDebt => Row.Is("negative_balance");

    /// <param name="stationPower">That of the tracking station's level.</param>
    public CommRules Comms(double stationPower) => new()
    {
        StationPower = stationPower * Row.Figure("dsn_modifier"),
        RangeModifier = Row.Figure("range_modifier"),
        OcclusionVacuum = Row.Figure("occlusion_vacuum"),
        OcclusionAtmosphere = Row.Figure("occlusion_atmosphere"),
        HasExtraStations = Row.Is("extra_ground_stations"),
        IsSignalRequired = Row.Is("signal_required"),
    };

    private JsonFields Row => Rows.Value[(int)Name];
}
