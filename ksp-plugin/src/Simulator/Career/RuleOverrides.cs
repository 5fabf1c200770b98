using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Career;

/// <summary>The limits that a scenario sets outright, whatever the buildings and the research allow.</summary>
internal sealed class RuleOverrides(JsonFields json, Catalogue catalogue)
{
    public static readonly string[] Keys =
    [
        "max_parts", "max_mass", "max_size", "commnet",
        "maneuver_nodes", "resource_transfer", "numbered_action_groups", "locked_parts",
    ];

    private readonly int? maxParts = json.Integer("max_parts", 1);
    private readonly double? maxMass = json.Number("max_mass", 0);
    private readonly Vec3? maxSize = json.Vector("max_size");
    private readonly bool? commNet = json.Flag("commnet");
    private readonly bool? pumping = json.Flag("resource_transfer");
    private readonly bool? numberedGroups = json.Flag("numbered_action_groups");

    public bool? AllowsNodes { get; } = json.Flag("maneuver_nodes");

    public HashSet<string> LockedParts { get; } =
        [.. (json.Texts("locked_parts") ?? []).Select(name => catalogue.Require(name).Name)];

    public SaveRules ApplyTo(SaveRules rules) => rules with
    {
        Vab = ApplyTo(rules.Vab),
        Sph = ApplyTo(rules.Sph),
        NeedsAntenna = commNet ?? rules.NeedsAntenna,
        AllowsPumping = pumping ?? rules.AllowsPumping,
        AllowsNumberedGroups = numberedGroups ?? rules.AllowsNumberedGroups,
    };

    public void WriteTo(JsonObject target)
    {
        foreach (var key in Keys.Where(json.Source.Contains)) target[key] = json.Source[key];
    }

    private FacilityLimits ApplyTo(FacilityLimits limits) =>
        new(maxParts ?? limits.MaxParts, maxMass ?? limits.MaxMass, maxSize ?? limits.MaxSize);
}
