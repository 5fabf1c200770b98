using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Hosting;

/// <summary>A vessel as the tracking station knows it. The state is now, in its body's inertial frame.</summary>
/// <param name="FreePorts">The part ids of docking ports that hold nothing.</param>
public sealed record VesselSummary(
    string Id,
    string Name,
    VesselKind Kind,
    Body Body,
    Situation Situation,
    Conic Orbit,
    IReadOnlyList<Kerbal> Crew,
    int Seats,
    IReadOnlyList<string> FreePorts)
{
    public bool IsDebris => Kind == VesselKind.Debris;

    /// <summary>Of a flag.</summary>
    public Plaque? Plaque { get; init; }
}

/// <param name="Craft">As <see cref="IVessel.Describe"/> gives it.</param>
/// <param name="Stage">As in <see cref="VesselState"/>, as is <paramref name="Attitude"/>.</param>
/// <param name="Crew">By part id.</param>
public sealed record VesselDetail(Craft Craft, int Stage, Quat Attitude, ILookup<string, Kerbal> Crew);

/// <summary>Every vessel of the open save.</summary>
public interface IFleet
{
    /// <summary>In any scene. It walks the parts of every vessel.</summary>
    IReadOnlyList<VesselSummary> List();

    /// <summary>In any scene, of any vessel in the list, loaded or not.</summary>
    VesselDetail Describe(string id);

    /// <summary>In flight: the id of the active vessel's target, if that is a vessel or one of its ports.</summary>
    string? TargetId { get; set; }

    /// <summary>In flight, and cheap enough for every step; null once there is no such vessel.</summary>
    (Body Body, Conic Orbit)? Track(string id);

    /// <summary>In flight: a vessel that is near enough for its parts to be loaded; else null.</summary>
    IVessel? Nearby(string id);

    /// <summary>
    /// From flight or the space centre, makes it the active vessel. A near one takes over at once; any other needs the
    /// flight scene to load. Returns false, with nothing changed, where <see cref="IScenes.CanLeaveFlight"/> forbids
    /// it.
    /// </summary>
    bool TrySwitch(string id);

    /// <summary>In any scene but the editor.</summary>
    /// <param name="ports">The ids of docked ports whose <see cref="CraftPart.DockedAs"/> takes the name too.</param>
    void Rename(string id, string name, IReadOnlyCollection<string> ports);

    /// <summary>In any scene but the editor: destroys a vessel other than the active one, with its crew.</summary>
    void Terminate(string id);

    /// <summary>In any scene: the kerbals at the space centre who may be given a seat.</summary>
    IReadOnlyList<Kerbal> AvailableCrew();
}
