using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Core.Snapshots;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Scenarios;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Snapshots;

/// <summary>The time and the vessels, as the simulator's saves and the game's snapshots hold them.</summary>
internal sealed record SavedGame(double Ut, List<VesselRecord> Vessels, string? ActiveId)
{
    public static JsonObject Write(SimHost host) => new()
    {
        ["format_version"] = SnapshotCommand.FormatVersion,
        ["ut"] = host.Universe.Ut,
        ["active"] = SnapshotCommand.ActiveVesselId(host),
        ["vessels"] = host.Fleet.List().Select(vessel => WriteVessel(host, vessel)).ToList(),
    };

    public static SavedGame Read(JsonFields json, Catalogue catalogue, IReadOnlyList<World> worlds, Scatter scatter)
    {
        if (json.Integer("format_version", 1) != SnapshotCommand.FormatVersion)
        {
            throw new CommandException(
                ErrorCode.NewerFormat,
                "This game was saved by another release of KSP MCP.",
                "Use the same release for the server and the plugin.");
        }
        var ut = json.Figure("ut");
        var vessels = json.Each("vessels").Select(vessel => ReadVessel(vessel, ut, catalogue, worlds));
        var footing = new Footing(scatter.GroundError);
        return new SavedGame(ut, [.. vessels.Select(footing.Restore)], json.Text("active"));
    }

    private static JsonObject WriteVessel(SimHost host, VesselSummary vessel)
    {
        var json = VesselJson.Write(vessel, host.Fleet.Describe(vessel.Id));
        json["guests"] = host.Sky.Fleet.Find(vessel.Id)!.DockedVessels.Select(WriteDocked).ToList();
        if (vessel.Plaque is var (text, kerbal, ut))
            json["plaque"] = new JsonObject { ["text"] = text, ["planted_by"] = kerbal, ["ut"] = ut };
        return json;
    }

    private static VesselRecord ReadVessel(JsonFields json, double ut, Catalogue catalogue, IReadOnlyList<World> worlds)
    {
        var detail = VesselJson.Read(json, catalogue, Roster.Named);
        var world = worlds.FirstOrDefault(each => each.Body.Name == json.Word("body"))
            ?? throw json.Wrong("body", "a known body");
        return new VesselRecord(
            json.Word("id"),
            detail.Craft,
            detail.Stage,
            world,
            State: new Conic(world.Body.Mu, json.Point("position"), json.Point("velocity"), ut),
            Orientation: detail.Attitude * UnityAxes.Swap(detail.Craft.ControlRotation()).Inverse,
            json.Choice<Situation>("situation") ?? Situation.Orbiting,
            detail.Crew,
            [.. json.Each("guests").Select(ReadDocked)],
            json.Object("plaque") is { } plaque ? ReadPlaque(plaque) : null);
    }

    private static Plaque ReadPlaque(JsonFields json) =>
        new(json.Text("text") ?? "", json.Word("planted_by"), json.Figure("ut"));

    private static JsonObject WriteDocked(DockedVessel docked) => new()
    {
        ["port_id"] = docked.PortId,
        ["root_id"] = docked.RootId,
        ["name"] = docked.Name,
        ["stage"] = docked.Stage,
        ["host_stage"] = docked.HostStage,
    };

    private static DockedVessel ReadDocked(JsonFields json) => new(
        json.Word("port_id"),
        json.Word("root_id"),
        json.Name(),
        (int)json.Figure("stage"),
        (int)json.Figure("host_stage"));
}
