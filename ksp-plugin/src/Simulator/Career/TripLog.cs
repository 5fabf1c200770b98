using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career;

/// <summary>What a vessel or a kerbal has done since its launch, each feat once at each body.</summary>
/// <param name="launch">The id of the vessel that it left the ground in.</param>
public sealed class TripLog(string launch, IEnumerable<Milestone> done)
{
    private readonly List<Milestone> entries = [.. done];

    public string Launch => launch;
    public IReadOnlyList<Milestone> Entries => entries;

    public static List<Milestone> Read(JsonFields json, string key) =>
        [.. json.Each(key).Select(each => new Milestone(FeatIn(each), each.Word("body")))];

    public static List<JsonObject> Write(IEnumerable<Milestone> feats) =>
        [.. feats.Select(each => new JsonObject { ["feat"] = each.Feat.ToWire(), ["body"] = each.Body })];

    public bool Has(Feat feat, string body) => entries.Contains(new Milestone(feat, body));

    public void Add(Milestone entry)
    {
        if (!entries.Contains(entry)) entries.Add(entry);
    }

    private static Feat FeatIn(JsonFields json) => json.Choice<Feat>("feat") ?? throw json.Missing("feat");
}
