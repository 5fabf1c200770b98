using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Snapshots;

/// <summary>
/// A vessel in flight, whole. Unlike craft JSON it holds every joint as it is, and what is lit and deployed. The
/// simulator's saves store it.
/// </summary>
public static class VesselJson
{
    public static JsonObject Write(VesselSummary vessel, VesselDetail detail) => new()
    {
        ["id"] = vessel.Id,
        ["name"] = vessel.Name,
        ["body"] = vessel.Body.Name,
        ["situation"] = WireName.Of(vessel.Situation),
        ["position"] = vessel.Orbit.Position,
        ["velocity"] = vessel.Orbit.Velocity,
        ["attitude"] = detail.Attitude,
        ["stage"] = detail.Stage,
        ["parts"] = detail.Craft.Parts().ConvertAll(part => Write(part, detail.Crew[part.Id])),
        ["kerbals"] = detail.Crew.SelectMany(cabin => cabin).Select(KerbalJson.Write).ToList(),
    };

    /// <param name="byName">Gives the record of a kerbal of whom the JSON has only the name.</param>
    public static VesselDetail Read(JsonFields json, Catalogue catalogue, Func<string, Kerbal> byName)
    {
        var kerbals = (json.Objects("kerbals") ?? []).Select(KerbalJson.Read).ToList();
        Kerbal Named(string name) => kerbals.Find(kerbal => kerbal.Name == name) ?? byName(name);

        var entries = json.Objects("parts") ?? [];
        if (entries.Count == 0) throw json.Missing("parts");
        var seats =
            from entry in entries
            from name in entry.Texts("crew") ?? []
            select (PartId: IdOf(entry), Kerbal: Named(name));
        return new VesselDetail(
            new Craft { Name = json.Text("name") ?? "", Root = ReadTree(entries, catalogue) },
            json.Integer("stage", 0) ?? 0,
            Mount.ReadRotation(json, "attitude") ?? Quat.Identity,
            seats.ToLookup(seat => seat.PartId, seat => seat.Kerbal));
    }

    /// <returns>The root, which is the first entry.</returns>
    private static CraftPart ReadTree(IReadOnlyList<JsonFields> entries, Catalogue catalogue)
    {
        Craft.RequireWithinLimit(entries.Count);
        var parts = new Dictionary<string, CraftPart>(StringComparer.Ordinal);
        CraftPart? Find(string? id) => id is not null && parts.TryGetValue(id, out var part) ? part : null;

        foreach (var entry in entries)
        {
            var part = ReadPart(entry, catalogue);
            if (parts.Count > 0)
            {
                var parent = Find(entry.Text("parent_id")) ?? throw entry.Wrong("parent_id", "an earlier part");
                part.AttachTo(parent, entry.Text("parent_node"), entry.Text("node") ?? "");
            }
            if (parts.ContainsKey(part.Id)) throw PartIds.Duplicate(part.Id);
            parts[part.Id] = part;
        }
        // A strut or a fuel line may end on a later part.
        foreach (var entry in entries) parts[IdOf(entry)].Target = Find(entry.Text("target_id"));
        return parts[IdOf(entries[0])];
    }

    private static string IdOf(JsonFields entry) => entry.Text("id") ?? throw entry.Missing("id");

    private static JsonObject Write(CraftPart part, IEnumerable<Kerbal> crew) => new()
    {
        ["id"] = part.Id,
        ["part"] = part.Info.Name,
        ["parent_id"] = part.Parent?.Id,
        ["parent_node"] = part.ParentNode,
        ["node"] = part.Node,
        ["target_id"] = part.Target?.Id,
        ["position"] = part.Position,
        ["rotation"] = part.Rotation,
        ["stage"] = part.Stage,
        ["staged"] = part.IsStaged,
        ["variant"] = part.Variant,
        ["crew"] = crew.Select(kerbal => kerbal.Name).ToList(),
        ["tanks"] = part.Tanks.ConvertAll(Write),
        ["thrust_limit"] = part.ThrustLimit,
        ["tweakables"] = Write(part.Tweakables),
        ["engine_mode"] = part.EngineMode,
        ["lit"] = part.EngineLit,
        ["deployed"] = part.IsDeployed,
        ["armed"] = part.IsArmed,
        ["converter"] = part.Info.Converter is null ? null : WriteConverter(part),
        ["broken"] = part.IsBroken,
        ["braking"] = part.IsBraking ? true : null,
        ["control_turn"] = part.IsControlPoint ? part.ControlTurn : null,
        ["docked_as"] = part.DockedAs,
        ["crossfeed"] = part.Crossfeed,
        ["flow_priority"] = part.FlowPriority,
        ["autostrut"] = WireName.Of(part.Autostrut),
        ["rigid_attachment"] = part.IsRigidlyAttached,
        ["extra_mass"] = part.ExtraMass,
        ["shell"] = part.Shell.Select(Write).ToList(),
        ["action_groups"] = ActionBindings.ToJson(part),
        ["science"] = ScienceJson.Write(part.Science),
    };

    private static JsonObject Write(Tweakables tweakables)
    {
        var json = new JsonObject();
        foreach (var (_, key, text) in tweakables.Saved()) json[key] = text;
        return json;
    }

    private static CraftPart ReadPart(JsonFields json, Catalogue catalogue)
    {
        var info = catalogue.Require(json.Text("part") ?? throw json.Missing("part"));
        var controlTurn = Mount.ReadRotation(json, "control_turn");
        var part = new CraftPart(IdOf(json), info)
        {
            Position = json.Vector("position") ?? Vec3.Zero,
            Rotation = Mount.ReadRotation(json, "rotation") ?? Quat.Identity,
            Stage = json.Integer("stage") ?? -1,
            IsStaged = json.Flag("staged") ?? false,
            Variant = json.Text("variant"),
            Crew = json.Texts("crew")?.Count ?? 0,
            ThrustLimit = json.Number("thrust_limit", 0, 1) ?? 1,
            Tweakables = Tweakables.Read((_, key) => json.Object("tweakables")?.Text(key)),
            EngineMode = json.Integer("engine_mode", 0, Math.Max(0, info.EngineModes.Count - 1)) ?? 0,
            EngineLit = json.Flag("lit") ?? false,
            IsDeployed = json.Flag("deployed") ?? false,
            IsArmed = json.Flag("armed") ?? false,
            IsBroken = json.Flag("broken") ?? false,
            IsBraking = json.Flag("braking") ?? false,
            IsControlPoint = controlTurn is not null,
            ControlTurn = controlTurn ?? Quat.Identity,
            DockedAs = json.Text("docked_as"),
            Crossfeed = json.Flag("crossfeed") ?? info.Crossfeed,
            FlowPriority = json.Integer("flow_priority") ?? 0,
            Autostrut = json.Choice<Autostrut>("autostrut") ?? Autostrut.Off,
            IsRigidlyAttached = json.Flag("rigid_attachment") ?? false,
            Science = ScienceJson.Read(json.Object("science")),
            ExtraMass = json.Number("extra_mass") ?? 0,
            Shell = [.. (json.Objects("shell") ?? []).Select(ReadCrossSection)],
        };
        if (json.Object("converter") is { } converter) ReadConverter(converter, part);
        part.Tanks.Clear();
        part.Tanks.AddRange((json.Objects("tanks") ?? []).Select(tank => ReadTank(tank, catalogue)));
        if (json.Object("action_groups") is { } groups)
        {
            foreach (var action in groups.Source.Keys) ActionBindings.Read(part, action, groups, key: action);
        }
        return part;
    }

    private static JsonObject WriteConverter(CraftPart part) =>
        new() { ["running"] = part.RunningRecipes, ["core_temperature"] = part.CoreTemperature };

    private static void ReadConverter(JsonFields json, CraftPart part)
    {
        var running = json.List("running") ?? [];
        var recipes = Enumerable.Range(0, part.Info.Converter?.Recipes.Count ?? 0);
        part.RunningRecipes = [.. recipes.Where(index => running.Contains((double)index))];
        part.CoreTemperature = json.Number("core_temperature", 0);
    }

    private static JsonObject Write(Tank tank) => new()
    {
        ["resource"] = tank.Resource.Name,
        ["amount"] = tank.Amount,
        ["capacity"] = tank.Capacity,
        ["locked"] = tank.Locked,
    };

    private static Tank ReadTank(JsonFields json, Catalogue catalogue)
    {
        var resource = catalogue.FindResource(json.Text("resource") ?? "")
            ?? throw json.Wrong("resource", "a known resource");
        return new Tank(resource, json.Number("amount") ?? 0, json.Number("capacity") ?? 0)
        {
            Locked = json.Flag("locked") ?? false,
        };
    }

    private static JsonObject Write(CrossSection section) =>
        new() { ["height"] = section.Height, ["radius"] = section.Radius };

    private static CrossSection ReadCrossSection(JsonFields json) =>
        new(json.Number("height") ?? 0, json.Number("radius") ?? 0);
}
