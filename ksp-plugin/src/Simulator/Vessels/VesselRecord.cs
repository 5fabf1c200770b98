using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Physics;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Vessels;

/// <summary>
/// A vessel at one instant, from which it can be made again: what a revert goes back to, and what a scenario places.
/// </summary>
/// <param name="State">Of its centre of mass.</param>
/// <param name="Crew">By part id.</param>
public sealed record VesselRecord(
    string Id,
    Craft Craft,
    int Stage,
    World World,
    Conic State,
    Quat Orientation,
    Situation Situation,
    ILookup<string, Kerbal> Crew,
    IReadOnlyList<DockedVessel> DockedVessels,
    Plaque? Plaque = null)
{
    // Metres between the pad and a craft that hangs in clamps.
    private const double ClampedHeight = 1;

    public bool IsOnGround => Situation is Situation.Prelaunch or Situation.Landed or Situation.Splashed;

    /// <summary>A craft as it leaves the editor, in flight with its nose prograde.</summary>
    public static VesselRecord InOrbit(string id, Craft craft, World world, Conic state, Roster roster)
    {
        var prograde = Quat.Look(state.Velocity, -state.Position);
        return new(id, craft, craft.StageCount(), world, state, prograde, Situation.Orbiting, roster.Seat(craft), []);
    }

    /// <summary>A craft as it leaves the editor, standing upright with its lowest point at an altitude.</summary>
    public static VesselRecord Standing(string id, Craft craft, World world, LaunchSite site, double ut, Roster roster)
    {
        var parts = craft.Parts();
        var clearance = parts.Exists(part => part.Info.IsLaunchClamp) ? ClampedHeight : 0;
        var height = new Hull(parts).Reach(Craft.CenterOfMass(parts), -Vec3.UnitY) + clearance;
        var position = world.Body.PositionOf(site.Latitude, site.Longitude, site.Altitude + height, ut);
        var state = new Conic(world.Body.Mu, position, world.Body.SurfaceVelocityAt(position), ut);
        // The craft's own forward is north on the pad, and east along the runway.
        var forward = craft.Mode == EditorMode.VAB ? Vec3.UnitZ : Vec3.UnitZ.Cross(position);
        return InOrbit(id, craft, world, state, roster) with
        {
            Orientation = Quat.Look(position, forward),
            Situation = Situation.Prelaunch,
        };
    }
}
