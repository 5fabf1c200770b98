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
        "max_parts", "max_mass", "max_size", "commnet", "comms",
        "maneuver_nodes", "resource_transfer", "numbered_action_groups", "locked_parts",
    ];

    private readonly int? maxParts = json.Integer("max_parts", 1);
    private readonly double? maxMass = json.Number("max_mass", 0);
    private readonly Vec3? maxSize = json.Vector("max_size");
    private readonly bool? commNet = json.Flag("commnet");
    private readonly Func<CommRules, CommRules> comms = ReadComms(json.Object("comms") ?? new JsonFields([]));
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
        Comms = comms(rules.Comms),
        AllowsPumping = pumping ?? rules.AllowsPumping,
        AllowsNumberedGroups = numberedGroups ?? rules.AllowsNumberedGroups,
    };

    public void WriteTo(JsonObject target)
    {
        foreach (var key in Keys.Where(json.Source.Contains)) target[key] = json.Source[key];
    }

    private static Func<CommRules, CommRules> ReadComms(JsonFields given)
    {
        given.AllowOnly(
            "station_power", "range_modifier", "occlusion_vacuum", "occlusion_atmosphere",
            "extra_stations", "signal_required");
        CommRules Over(CommRules usual) => new()
        {
            StationPower = given.Number("station_power", 0) ?? usual.StationPower,
            RangeModifier = given.Number("range_modifier", 0) ?? usual.RangeModifier,
            OcclusionVacuum = given.Number("occlusion_vacuum", 0) ?? usual.OcclusionVacuum,
            OcclusionAtmosphere = given.Number("occlusion_atmosphere", 0) ?? usual.OcclusionAtmosphere,
            HasExtraStations = given.Flag("extra_stations") ?? usual.HasExtraStations,
            IsSignalRequired = given.Flag("signal_required") ?? usual.IsSignalRequired,
        };
        // So that a bad figure is refused with its scenario.
        Over(new CommRules());
        return Over;
    }

    private FacilityLimits ApplyTo(FacilityLimits limits) =>
        new(maxParts ?? limits.MaxParts, maxMass ?? limits.MaxMass, maxSize ?? limits.MaxSize);
}
