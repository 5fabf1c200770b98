using KspMcp.Core.Commands;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Json;
using KspMcp.Core.Parts;
using KspMcp.Core.Snapshots;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Science;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Snapshots;

/// <summary>Makes the simulator the game of a snapshot, with a seed's scatter. Each rehearsal starts so.</summary>
public sealed class RestoreCommand(SimHost host)
{
    // Stock modules whose work the simulator leaves out.
    private static readonly string[] UnmodelledStockModules =
    [
        "ModuleAeroSurface", "ModuleRoboticServoHinge", "ModuleRoboticServoPiston",
        "ModuleRoboticServoRotor", "ModuleRoboticRotationServo", "ModuleRoboticController", "ModuleServiceModule",
    ];

    public Command Command => Command.Of(RestoreSnapshot.Declaration, Run);

    private SnapshotRestoredReply Run(RestoreSnapshot request)
    {
        var snapshot = request.Snapshot;
        var resources = ReadResources(snapshot);
        var parts = snapshot.Each("parts").Select(row => PartJson.Read(row.Source, resources)).ToList();
        parts.RemoveAll(part => Eva.EvaParts.Find(part.Name) is not null);
        // A later launch of the mission may use a stock part that is in none of the snapshot's craft.
        var otherStock = StockData.Catalogue.Parts.Where(part => !parts.Exists(given => given.Name == part.Name));
        var catalogue = new Catalogue(parts.Concat(otherStock), resources.Values, Expansions.Find);
        var terrain = new JsonObject();
        var worlds = SnapshotWorlds.Read(snapshot, terrain);
        var scatter = Scatter.FromSeed(request.Seed);
        var game = SavedGame.Read(snapshot, catalogue, worlds, scatter);
        var programme = Programme.Described(host, snapshot);

        host.Become(catalogue, worlds, scatter);
        host.Programme = programme;
        host.Science.Patches = BiomePatch.In(snapshot);
        host.Restore(game.Ut, game.Vessels, game.ActiveId, game.ActiveId is null ? Scene.Editor : Scene.Flight);
        FillEditor(snapshot.Text("editor_craft"), catalogue);
        return new SnapshotRestoredReply { Scene = host.Current, Terrain = terrain, Unmodelled = Unmodelled(parts) };
    }

    private static Dictionary<string, ResourceInfo> ReadResources(JsonFields snapshot) => snapshot.Each("resources")
        .Select(row => RecordJson.ReadMembers<ResourceInfo>(row.Source, new Dictionary<string, ResourceInfo>()))
        .ToDictionary(resource => resource.Name);

    private void FillEditor(string? craft, Catalogue catalogue)
    {
        if (craft is null) host.Editor.Clear(EditorMode.VAB);
        else host.Editor.Load(craft, CraftFileReader.Read(craft, catalogue).Mode);
    }

    private static List<UnmodelledPartRow> Unmodelled(List<PartInfo> parts)
    {
        var stockModules = new HashSet<string>(StockData.Catalogue.Parts.SelectMany(part => part.Modules));

        bool IsUnmodelled(PartInfo part, string module)
        {
            if (UnmodelledStockModules.Contains(module)) return true;
            // A stock part has modules for sound and looks that the simulator's catalogue leaves out too.
            return StockData.Catalogue.Find(part.Name) is null && !stockModules.Contains(module);
        }

        var rows = parts.Select(part => new UnmodelledPartRow
        {
            Part = part.Name,
            Modules = [.. part.Modules.Where(module => IsUnmodelled(part, module)).Distinct()],
        });
        return [.. rows.Where(row => row.Modules.Count > 0)];
    }
}
