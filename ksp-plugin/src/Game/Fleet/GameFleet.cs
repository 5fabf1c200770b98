using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Game.Flight;
using KspMcp.Game.Scenes;
using KspMcp.Game.Universe;

namespace KspMcp.Game.Fleet;

/// <summary>The save's vessels, each of which the game holds loaded, on rails, or only as it was saved.</summary>
internal sealed class GameFleet(
    IHost host,
    GameUniverse universe,
    SceneTracker scenes,
    LoadedVessels loaded,
    LaunchedIds launched) : IFleet
{
    private readonly UnloadedVessels unloaded = new(universe);

    public string? TargetId
    {
        get
        {
            var target = FlightGlobals.fetch.VesselTarget;
            // A destroyed target equals null only as a Unity object.
            if (target as UnityEngine.Object == null) return null;
            var vessel = target.GetVessel();
            return vessel == null ? null : vessel.id.ToString();
        }
        set => FlightGlobals.fetch.SetVesselTarget(value is null ? null : Require(value), overrideInputLock: true);
    }

    // The editor has no vessels but those of the save, and nor has a scene that is still loading.
    private bool HasVessels => scenes.IsReady && scenes.Current != Scene.Editor;

    private static List<ProtoVessel> SavedVessels => HighLogic.CurrentGame?.flightState?.protoVessels ?? [];

    public IReadOnlyList<VesselSummary> List()
    {
        if (scenes.SaveName is null) return [];
        if (!HasVessels) return SavedVessels.FindAll(each => VesselKinds.IsListed(each.vesselType)).ConvertAll(Summary);
        var listed = FlightGlobals.Vessels.FindAll(each => Exists(each) && VesselKinds.IsListed(each.vesselType));
        return listed.ConvertAll(Summary);
    }

    public VesselDetail Describe(string id)
    {
        if (!HasVessels) return Detail(SavedVessels.Find(each => each.vesselID.ToString() == id) ?? throw Unknown(id));
        var vessel = Require(id);
        if (loaded.Of(vessel) is not { } near) return Detail(vessel.protoVessel ?? throw Unknown(id));
        return new VesselDetail(near.Describe(), vessel.currentStage, near.Attitude, CrewByPart(ListedPart.Of(near)));
    }

    public (Body Body, Conic Orbit)? Track(string id) => Find(id) is { } vessel ? Track(vessel) : null;

    public IVessel? Nearby(string id) => loaded.Of(Find(id));

    public bool TrySwitch(string id)
    {
        var vessel = Require(id);
        var inFlight = scenes.Current == Scene.Flight;
        if (inFlight && vessel.loaded)
            return vessel == FlightGlobals.ActiveVessel || FlightGlobals.ForceSetActiveVessel(vessel);
        if (inFlight && !scenes.CanLeaveFlight) return false;
        scenes.EnterFlight(vessel.id);
        return true;
    }

    public void Rename(string id, string name, IReadOnlyCollection<string> ports)
    {
        var vessel = Require(id);
        vessel.vesselName = name;
        if (loaded.Of(vessel) is { } near)
        {
            foreach (var port in ports) DockingPorts.DockedVessel(near.Parts.Find(port))!.name = name;
        }
        else if (vessel.protoVessel is { } saved)
        {
            // An unloaded vessel is saved and loaded from this.
            saved.vesselName = name;
            var parts = saved.protoPartSnapshots.Zip(PartsOf(saved), (part, listed) => (part, listed.Id));
            foreach (var (port, _) in parts.Where(each => ports.Contains(each.Id)))
                SavedPart.RenameDocked(port, saved.protoPartSnapshots, name);
        }
    }

    public void Terminate(string id)
    {
        var vessel = Require(id);
        var crew = vessel.GetVesselCrew().ToList();
        if (vessel.protoVessel is { } saved) GameEvents.onVesselTerminated.Fire(saved);
        vessel.Die();
        // The game may have seen to them already.
        foreach (var member in crew.Where(each => each.rosterStatus == ProtoCrewMember.RosterStatus.Assigned))
            member.Die();
    }

    public IReadOnlyList<CrewRecord> AvailableCrew() => Kerbals.Available();

    private static bool Exists(Vessel vessel) => vessel != null && vessel.state != Vessel.State.DEAD;

    private static Vessel? Find(string id)
    {
        if (!Guid.TryParse(id, out var guid)) return null;
        return FlightGlobals.Vessels.Find(vessel => Exists(vessel) && vessel.id == guid);
    }

    private static Vessel Require(string id) => Find(id) ?? throw Unknown(id);

    private static CommandException Unknown(string id) =>
        new(ErrorCode.UnknownVessel, $"The save has no vessel {Nearest.Quote(id)}.", "List the vessels again.");

    private static ILookup<string, CrewRecord> CrewByPart(List<ListedPart> parts) => parts
        .SelectMany(part => part.Crew, (part, kerbal) => (part.Id, Kerbal: kerbal))
        .ToLookup(seat => seat.Id, seat => seat.Kerbal);

    private VesselDetail Detail(ProtoVessel vessel)
    {
        var parts = PartsOf(vessel);
        var root = SavedTree.Read(vessel, parts, host.Catalogue);
        var craft = new Craft { Name = DisplayText.Of(vessel.vesselName), Root = root };
        return new VesselDetail(craft, vessel.stage, unloaded.AttitudeOf(vessel), CrewByPart(parts));
    }

    private (Body Body, Conic Orbit) Track(Vessel vessel) => loaded.Of(vessel)?.Track.Now ?? unloaded.Track(vessel);

    private List<ListedPart> PartsOf(ProtoVessel vessel) => ListedPart.Of(vessel, host.Catalogue, launched);

    private List<ListedPart> PartsOf(Vessel vessel)
    {
        if (loaded.Of(vessel) is { } near) return ListedPart.Of(near);
        return vessel.protoVessel is { } saved ? PartsOf(saved) : [];
    }

    private VesselSummary Summary(Vessel vessel)
    {
        var now = Track(vessel);
        var summary = Summary(vessel.id, vessel.vesselName, vessel.vesselType, vessel.situation, now, PartsOf(vessel));
        return summary with { Plaque = Eva.Flags.PlaqueOf(vessel) };
    }

    private VesselSummary Summary(ProtoVessel saved)
    {
        var now = unloaded.Track(saved);
        var summary = Summary(saved.vesselID, saved.vesselName, saved.vesselType, saved.situation, now, PartsOf(saved));
        return summary with { Plaque = Eva.Flags.PlaqueOf(saved) };
    }

    private static VesselSummary Summary(
        Guid id,
        string name,
        VesselType type,
        Vessel.Situations situation,
        (Body Body, Conic Orbit) now,
        List<ListedPart> parts) => new(
            id.ToString(),
            DisplayText.Of(name),
            VesselKinds.Of(type),
            now.Body,
            GameVessel.SituationOf(situation),
            now.Orbit,
            Crew: [.. parts.SelectMany(part => part.Crew)],
            Seats: parts.Sum(part => part.Kind?.Seats ?? 0),
            FreePorts: [.. parts.Where(part => part.IsFreePort).Select(part => part.Id)]);
}
