using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career;

/// <summary>The level of each building, and what the stock game allows at that level.</summary>
public sealed class Facilities
{
    private const double Unlimited = double.PositiveInfinity;

    private static readonly Lazy<Dictionary<string, IReadOnlyList<JsonFields>>> Table =
        new(() => DataFile.Rows("facilities.json").ToDictionary(row => row.Name(), row => row.Each("levels")));

    private readonly Dictionary<Facility, int> levels;

    /// <param name="json">Levels by name. A building that it leaves out has the <paramref name="usual"/> one.</param>
    public Facilities(JsonFields? json, int usual)
    {
        json?.AllowOnly([.. WireWords.FacilityWords]);
        levels = All.ToDictionary(
            facility => facility,
            facility => json?.Integer(facility.ToWire(), 1, FacilityState.HighestLevel) ?? usual);
    }

    public static IEnumerable<Facility> All => Enum.GetValues(typeof(Facility)).Cast<Facility>();

    public bool AllowsNodes =>
        Figures(Facility.MissionControl).Is("flight_planning")
        && Figures(Facility.TrackingStation).Is("patched_conics");

    public int LevelOf(Facility facility) => levels[facility];

    /// <summary>The building's row of facilities.json, at its present level.</summary>
    public JsonFields Figures(Facility facility) => Table.Value[facility.ToWire()][levels[facility] - 1];

    /// <summary>Before the difficulty's multiplier; null at the highest level.</summary>
    public double? UpgradeCost(Facility facility) =>
        Table.Value[facility.ToWire()].ElementAtOrDefault(levels[facility])?.Figure("upgrade_cost");

    public void Upgrade(Facility facility) => levels[facility]++;

    public SaveRules Restrict(SaveRules rules)
    {
        var astronauts = Figures(Facility.AstronautComplex);
        var research = Figures(Facility.ResearchAndDevelopment);
        Facility[] editors = [Facility.VehicleAssemblyBuilding, Facility.SpaceplaneHangar];
        return rules with
        {
            Vab = Limits(Facility.VehicleAssemblyBuilding, Facility.LaunchPad),
            Sph = Limits(Facility.SpaceplaneHangar, Facility.Runway),
            AllowsNumberedGroups = editors.Any(editor => Figures(editor).Word("action_groups") == "custom"),
            AllowsPumping = research.Is("fuel_transfer"),
            AllowsSamples = research.Is("surface_samples"),
            MaxNodeCost = research.Number("max_node_cost") ?? Unlimited,
            AllowsEvaAnywhere = astronauts.Is("eva_anywhere"),
            AllowsFlags = astronauts.Is("plant_flags"),
            MaxCrew = astronauts.Number("max_crew") ?? Unlimited,
            MaxContracts = Figures(Facility.MissionControl).Number("max_active_contracts") ?? Unlimited,
        };
    }

    public JsonObject Write()
    {
        var json = new JsonObject();
        foreach (var facility in All) json[facility.ToWire()] = levels[facility];
        return json;
    }

    private FacilityLimits Limits(Facility editor, Facility site) => new(
        Figures(editor).Number("max_parts") ?? Unlimited,
        Figures(site).Number("max_mass_t") ?? Unlimited,
        Figures(site).Vector("max_width_height_length_m") ?? new Vec3(Unlimited, Unlimited, Unlimited));
}
