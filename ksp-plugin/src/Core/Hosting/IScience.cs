using KspMcp.Core.Crafts;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Hosting;

/// <summary>A part of a vessel whose parts are loaded.</summary>
public readonly record struct PartAddress(string VesselId, string PartId);

/// <summary>
/// Experiments, biomes and the archive. The calls that change a vessel are for flight alone, and a part's id is the
/// active vessel's. Core has checked that a player could do each. Some take time, and
/// <see cref="CraftPart.Science"/> shows when they are done. None leaves a dialog open.
/// </summary>
public interface IScience
{
    /// <summary>In flight: the space centre's own biome that the active vessel stands in; else null.</summary>
    string? SiteBiome { get; }

    /// <summary>In flight: one of the active vessel's antennas is sending.</summary>
    bool IsSending { get; }

    Experiment? FindExperiment(string id);
    BodyScience ScienceOf(Body body);

    /// <summary>As subjects name them. Empty for a body that has none.</summary>
    IReadOnlyList<string> BiomesOf(Body body);

    /// <summary>Degrees in. Null for a body that has none.</summary>
    string? BiomeAt(Body body, double latitude, double longitude);

    /// <summary>What each subject has earned so far, by its id, before the difficulty's multiplier.</summary>
    IReadOnlyDictionary<string, double> Archive();

    /// <summary>
    /// A button is about to be pressed that may open the dialog of results, which is then to be closed.
    /// </summary>
    void ExpectResults();

    void Run(string partId, string experimentId);

    /// <summary>An instrument is then as good as new.</summary>
    void Discard(string partId, ScienceResult result);

    /// <summary>The result leaves its part at once, and comes back if the link or the charge fails.</summary>
    void Send(string partId, ScienceResult result, string antennaId);

    /// <summary>Into the container of one of the active vessel's parts.</summary>
    void Collect(PartAddress from, ScienceResult result, string toPartId);

    /// <summary>By the active vessel, who is a scientist outside.</summary>
    void Restore(PartAddress part, string experimentId);

    /// <summary>Every spent instrument of the vessel.</summary>
    void RestoreAll(string labId);

    /// <summary>The lab gains data, and the part keeps its result.</summary>
    void Process(string partId, ScienceResult result, string labId);

    void StartResearch(string labId);
    void SendResearch(string labId, string antennaId);
}
