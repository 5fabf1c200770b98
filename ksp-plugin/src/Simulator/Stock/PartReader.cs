using KspMcp.Core.Json;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Stock;

/// <summary>Rows of parts.json as catalogue entries.</summary>
public static class PartReader
{
    public static Catalogue ReadCatalogue()
    {
        var resources = ReadResources().Values;
        return new Catalogue(ReadParts("parts.json", resources), resources, Expansions.Find);
    }

    public static IEnumerable<PartInfo> ReadParts(string file, IEnumerable<ResourceInfo> resources)
    {
        var byName = resources.ToDictionary(resource => resource.Name);
        return DataFile.Rows(file).Select(row => Read(row, byName));
    }

    /// <summary>The modules of every part of the game and its expansions, as Core's readers are given them.</summary>
    public static IEnumerable<(string Part, IReadOnlyList<IModuleFields> Modules)> ReadModules()
    {
        var resources = ReadResources();
        var files = Expansions.All.Select(Expansions.FileOf).Concat(["parts.json", "parts-eva.json"]);
        return files.SelectMany(DataFile.Rows)
            .Select(row => (row.Name(), (IReadOnlyList<IModuleFields>)ModulesOf(row, resources)));
    }

    private static Dictionary<string, ResourceInfo> ReadResources() =>
        DataFile.Rows("resources.json").Select(Resource).ToDictionary(resource => resource.Name);

    private static ResourceInfo Resource(JsonFields row) =>
        new(row.Name(), row.Figure("density"), row.Figure("cost"), ResourceInfo.FlowNamed(row.Word("flow")));

    private static List<DataModule> ModulesOf(JsonFields row, Dictionary<string, ResourceInfo> resources)
    {
        var defaultVariant = row.Text("default_variant");
        return [.. row.Each("modules").Select(module => new DataModule(module, defaultVariant, resources))];
    }

    private static PartInfo Read(JsonFields row, Dictionary<string, ResourceInfo> resources)
    {
        var modules = ModulesOf(row, resources);
        var bounds = row.Object("bounds")!;
        return new PartInfo
        {
            Name = row.Name(),
            Title = row.Word("title"),
            Category = row.Text("category") ?? "",
            Tech = row.Text("tech") ?? "",
            Hidden = row.Is("hidden"),
            Retired = row.Is("deprecated"),
            Cost = row.Figure("cost"),
            DryMass = row.Figure("dry_mass_t"),
            Seats = row.Integer("crew_capacity") ?? 0,
            VesselKind = KindNamed(row.Text("vessel_type")),
            CrashTolerance = row.Figure("crash_tolerance_mps"),
            BreakingForce = row.Number("breaking_force") ?? PartInfo.UsualStrength,
            BreakingTorque = row.Number("breaking_torque") ?? PartInfo.UsualStrength,
            MaxTemperature = row.Figure("skin_max_temp_k"),
            Physicsless = row.Is("physicsless"),
            Crossfeed = CrossfeedSwitch.IsOpen(modules) ?? row.Is("fuel_crossfeed"),
            Rules = Rules(row.Texts("attach_rules") ?? []),
            StackNodes = StackNodes(row),
            SurfaceNode = row.Object("surface_node") is { } surface ? Node(PartNode.Surface, surface) : null,
            Bounds = new Box(bounds.Point("center_m"), bounds.Point("size_m")),
            MassOffset = row.Point("com_offset_m"),
            PressureOffset = row.Point("cop_offset_m"),
            LiftOffset = row.Point("col_offset_m"),
            Tanks = [.. row.Each("resources").Select(tank => Tank(tank, resources[tank.Name()]))],
            Variants = [.. row.Each("variants").Select(Variant)],
            DefaultVariant = row.Text("default_variant"),
            Modules = modules.ConvertAll(module => module.ClassName),
            ModuleRecords = ModuleReader.Read(modules),
            DragCubes = [.. row.Named("cubes").Select(cube => Cube(cube.Name, cube.Fields))],
            BodyLiftMultiplier = row.Number("body_lift_multiplier") ?? 1,
        };
    }

    private static VesselKind KindNamed(string? vesselType) =>
        vesselType is null ? VesselKind.Debris : (VesselKind)Enum.Parse(typeof(VesselKind), vesselType);

    private static AttachmentRules Rules(IReadOnlyList<string> allowed) => new(
        allowed.Contains("stack"),
        allowed.Contains("srf_attach"),
        allowed.Contains("allow_stack"),
        allowed.Contains("allow_srf_attach"),
        allowed.Contains("allow_collision"));

    private static TankInfo Tank(JsonFields row, ResourceInfo resource) =>
        new(resource, row.Figure("amount"), row.Figure("max_amount"));

    private static DragCubeInfo Cube(string name, JsonFields row) =>
        new(name, row.Figures("area_m2"), row.Figures("cd"));

    private static VariantInfo Variant(JsonFields row) =>
        new(row.Name(), row.Number("mass_delta_t") ?? 0, row.Number("cost_delta") ?? 0, StackNodes(row));

    private static List<PartNode> StackNodes(JsonFields row) =>
        [.. row.Named("stack_nodes").Select(node => Node(node.Name, node.Fields))];

    private static PartNode Node(string name, JsonFields row) =>
        new(name, row.Point("pos_m"), row.Point("dir"), row.Integer("size") ?? 1);
}
