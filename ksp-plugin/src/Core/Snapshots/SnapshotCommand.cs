using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Editor;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Mining;
using KspMcp.Core.Navigation;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Snapshots;

/// <summary>All that a private simulator needs to go on from where the game is.</summary>
/// <param name="editorCraft">Gives the text of the editor's craft; null for an empty editor.</param>
public sealed class SnapshotCommand(IHost host, Func<string?> editorCraft)
{
    public const int FormatVersion = 1;

    private const int MostVessels = 32;

    // Evenly through an atmosphere's depth: enough to give its density to about 1%.
    private const int AirSamples = 100;

    public Command Command => Command.Of(TakeSnapshot.Declaration, Run);

    /// <summary>Null outside a flight.</summary>
    public static string? ActiveVesselId(IHost host) =>
        host.Scenes.Current == Scene.Flight ? host.Flight.Vessel?.Id : null;

    private SnapshotReply Run(TakeSnapshot request)
    {
        host.Scenes.RequireOpenSave();
        var fleet = host.Fleet.List().Where(Matters).ToList();
        var vessels = Choose(fleet, request.Vessels);
        var details = vessels.ConvertAll(vessel => host.Fleet.Describe(vessel.Id));
        var inEditor = host.Scenes.Current == Scene.Editor ? editorCraft() : null;
        var stored = request.Crafts.Select(ReadStored).ToList();

        var crafts = details.ConvertAll(detail => detail.Craft);
        if (inEditor is not null) crafts.Add(CraftFileReader.Read(inEditor, host.Catalogue));
        crafts.AddRange(stored);
        return new SnapshotReply
        {
            FormatVersion = FormatVersion,
            Ut = host.Universe.Ut,
            Active = ActiveVesselId(host),
            Vessels = [.. vessels.Zip(details, VesselJson.Write)],
            Backend = host.Backend,
            EditorCraft = inEditor,
            Crafts = stored.ConvertAll(craft => CraftFileWriter.Modelled(craft).ToString()),
            VesselsLeftOut = fleet.Count(vessel => !vessel.IsDebris) - vessels.Count(vessel => !vessel.IsDebris),
            Resources = [.. host.Catalogue.Resources.Select(RecordJson.WriteMembers)],
            Parts = [.. KindsOfPart(crafts, request.Parts).Select(PartJson.Write)],
            Home = host.Universe.Home.Name,
            Bodies = [.. host.Universe.Bodies.Select(Describe)],
            Career = CareerJson.Write(host),
            Ore = OreKnowledge.Write(host),
        };
    }

    private bool Matters(VesselSummary vessel) => vessel.Kind != VesselKind.Flag || vessel.Id == ActiveVesselId(host);

    /// <summary>The active vessel first, then those that are asked for, relays, and any others but debris.</summary>
    private List<VesselSummary> Choose(IReadOnlyList<VesselSummary> fleet, IReadOnlyList<string> namesOrIds)
    {
        var active = ActiveVesselId(host);
        var wanted = new HashSet<string>(namesOrIds, StringComparer.OrdinalIgnoreCase);
        bool IsWanted(Kerbal kerbal) => wanted.Contains(kerbal.Name) || wanted.Contains(kerbal.Name.Split(' ')[0]);
        return fleet
            .Where(vessel => !vessel.IsDebris || vessel.Id == active)
            .OrderByDescending(vessel => vessel.Id == active)
            .ThenByDescending(vessel => wanted.Contains(vessel.Id) || wanted.Contains(vessel.Name))
            .ThenByDescending(vessel => vessel.Kind == VesselKind.Kerbal || vessel.Crew.Any(IsWanted))
            .ThenByDescending(vessel => vessel.Kind == VesselKind.Relay)
            .Take(MostVessels)
            .ToList();
    }

    /// <summary>A craft that a later launch takes from the disk, which a private simulator cannot see.</summary>
    private Craft ReadStored(SavedCraftSource craft)
    {
        var mode = host.Scenes.Current == Scene.Editor ? host.Editor.Mode : EditorMode.VAB;
        var path = craft.Path ?? new CraftStore(host).Locate(craft.Name ?? throw craft.Source.Missing("name"), mode);
        return CraftStore.Read(path, host.Catalogue, mode);
    }

    private IEnumerable<PartInfo> KindsOfPart(List<Craft> crafts, IReadOnlyList<string> moreNames)
    {
        var inCrafts = crafts.SelectMany(craft => craft.Parts()).Select(part => part.Info);
        var named = moreNames.Select(host.Catalogue.Find).OfType<PartInfo>();
        return inCrafts.Concat(named).GroupBy(part => part.Name, (_, alike) => alike.First());
    }

    private static JsonObject Describe(Body body)
    {
        var json = BodiesCommand.Describe(body).ToJson();
        if (body.Atmosphere is { } air) json["air"] = Sample(air);
        return json;
    }

    /// <summary>Pressure, density and the speed of sound, from the ground up.</summary>
    private static List<Vec3> Sample(IAtmosphere air) => Enumerable.Range(0, AirSamples)
        .Select(step => air.Depth * step / AirSamples)
        .Select(altitude => new Vec3(air.Pressure(altitude), air.Density(altitude), air.SpeedOfSound(altitude)))
        .ToList();
}
