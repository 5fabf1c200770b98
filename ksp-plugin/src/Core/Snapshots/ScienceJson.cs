using KspMcp.Core.Crafts;
using KspMcp.Core.Json;

namespace KspMcp.Core.Snapshots;

/// <summary>A part's results and its lab, and the archive, as snapshots and the simulator's saves hold them.</summary>
public static class ScienceJson
{
    /// <returns>Null for a part that has never held a result.</returns>
    public static JsonObject? Write(PartScience science) => science == PartScience.Empty ? null : new()
    {
        ["results"] = science.Results.Select(Write).ToList(),
        ["spent"] = science.Spent.ToList(),
        ["lab_data"] = science.Lab.Data,
        ["lab_science"] = science.Lab.Science,
        ["lab_researching"] = science.Lab.IsResearching,
        ["lab_subjects"] = science.Lab.Subjects.ToList(),
    };

    public static PartScience Read(JsonFields? json)
    {
        if (json is null) return PartScience.Empty;
        var lab = new LabState(
            json.Number("lab_data", 0) ?? 0,
            json.Number("lab_science", 0) ?? 0,
            json.Flag("lab_researching") ?? false,
            json.Texts("lab_subjects") ?? []);
        return new PartScience([.. (json.Objects("results") ?? []).Select(ReadResult)], json.Texts("spent") ?? [], lab);
    }

    public static JsonObject Write(IReadOnlyDictionary<string, double> archive)
    {
        var json = new JsonObject();
        foreach (var id in archive.Keys.OrderBy(id => id, StringComparer.Ordinal)) json[id] = archive[id];
        return json;
    }

    private static JsonObject Write(ScienceResult result) => new()
    {
        ["subject"] = result.SubjectId,
        ["mits"] = result.Mits,
        ["transmit_share"] = result.TransmitShare,
        ["stored"] = result.IsStored,
    };

    private static ScienceResult ReadResult(JsonFields json) => new(
        json.Text("subject") ?? throw json.Missing("subject"),
        json.Number("mits", 0) ?? throw json.Missing("mits"),
        json.Number("transmit_share", 0, 1) ?? throw json.Missing("transmit_share"),
        json.Flag("stored") ?? false);
}
