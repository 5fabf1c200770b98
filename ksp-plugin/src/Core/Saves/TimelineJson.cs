using KspMcp.Core.Json;

namespace KspMcp.Core.Saves;

/// <summary>A <see cref="Timeline"/> as a host keeps it from one run to the next.</summary>
/// <param name="Stretches">The oldest first, and the present one last.</param>
/// <param name="Saves">By the hash of each file.</param>
public sealed record TimelineJson(IReadOnlyList<Stretch> Stretches, IReadOnlyDictionary<string, Instant> Saves)
{
    private const int FormatVersion = 1;

    /// <returns>Null for a later release's. What refers to a stretch that was left out has no past.</returns>
    public static TimelineJson? Read(JsonFields json)
    {
        if (json.Integer("format_version") != FormatVersion) return null;
        var byId = new Dictionary<string, Stretch>();
        Instant? ReadInstant(JsonFields? at) =>
            at?.Text("stretch") is { } id && byId.TryGetValue(id, out var stretch)
                ? new Instant(stretch, at.Number("ut") ?? throw at.Missing("ut"))
                : null;

        List<Stretch> stretches = [];
        foreach (var entry in json.Objects("stretches") ?? [])
        {
            var id = entry.Text("id") ?? throw entry.Missing("id");
            byId[id] = new Stretch(id, ReadInstant(entry.Object("past")), entry.Choice<LoadKind>("load") ?? default);
            stretches.Add(byId[id]);
        }
        var saves = new Dictionary<string, Instant>();
        foreach (var entry in json.Objects("saves") ?? [])
        {
            if (ReadInstant(entry.Object("at")) is { } at && entry.Text("sha256") is { } sha256) saves[sha256] = at;
        }
        return stretches.Count > 0 ? new TimelineJson(stretches, saves) : null;
    }

    public JsonObject ToJson() => new()
    {
        ["format_version"] = FormatVersion,
        ["stretches"] = Stretches.Select(Write).ToList(),
        ["saves"] = Saves.Select(each => new JsonObject { ["sha256"] = each.Key, ["at"] = Write(each.Value) }).ToList(),
    };

    private static JsonObject Write(Stretch stretch) => new()
    {
        ["id"] = stretch.Id,
        ["past"] = stretch.Past is { } past ? Write(past) : null,
        ["load"] = WireName.Of(stretch.Load),
    };

    private static JsonObject Write(Instant at) => new() { ["stretch"] = at.Stretch.Id, ["ut"] = at.Ut };
}
