using KspMcp.Core.Hosting;
using KspMcp.Core.Json;

namespace KspMcp.Core.Snapshots;

/// <summary>A kerbal, as snapshots, scenarios and the simulator's saves hold one.</summary>
public static class KerbalJson
{
    public static JsonObject Write(Kerbal kerbal) => new()
    {
        ["name"] = kerbal.Name,
        ["trait"] = kerbal.Trait,
        ["level"] = kerbal.Level,
        ["type"] = WireName.Of(kerbal.Type),
    };

    public static Kerbal Read(JsonFields json) => new(
        json.Text("name") ?? throw json.Missing("name"),
        json.Text("trait") ?? throw json.Missing("trait"),
        json.Integer("level", 0) ?? 0,
        json.Choice<KerbalType>("type") ?? KerbalType.Crew);
}
