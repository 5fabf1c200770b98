using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Physics;
using KspMcp.Simulator.Science;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Eva;

/// <summary>Kerbals going out and coming in, and their flags.</summary>
public sealed class SimEva(SimHost host) : IEva
{
    // Metres from the place in front of a hatch within which the game is taken to offer "Board".
    private const double HatchReach = 0.45;

    // Seconds for which a kerbal takes no keys: after coming out, and while planting a flag.
    private const double ComingOut = 0.5, Planting = 5;

    // Metres ahead at which a flag goes in: the game's flagReach.
    private const double FlagReach = 0.3;

    // m/s over the ground up to which a kerbal can plant it.
    private const double Still = 0.1;

    private Walker? steered;

    private Fleet Fleet => host.Sky.Fleet;
    private SimVessel Active => Fleet.Active!;
    private Walker Walker => Active.Walker!;

    // It counts as deployed once its flag has been planted, which a save then keeps.
    private CraftPart Suit => Active.Dynamics.Frame.Parts[0];

    private IEnumerable<SimVessel> Near => Fleet.Vessels.Where(each => each != Active && Fleet.IsNear(each));

    public KerbalState? Read()
    {
        if (Fleet.Active is not { Walker: { } walker } own) return null;

        var fuel = walker.Pack.Amount / walker.Pack.Capacity;
        var flags = Suit.IsDeployed ? 0 : 1;
        var isReady = walker.BusyFor == 0;
        return new KerbalState(own.Crew[0].Name, isReady, walker.Stance, fuel, walker.PackAcceleration, flags)
        {
            LadderVessel = walker.Hold?.Vessel.Id,
            CanGrab = walker.Stance is not (Stance.OnLadder or Stance.Fallen) && walker.Reachable(Near) is not null,
            AtHatch = HatchInReach() is var (vessel, cabin) ? (vessel.Id, cabin.Id) : null,
        };
    }

    public string? TryExit(string kerbal)
    {
        var vessel = Active;
        var member = vessel.Crew.First(each => each.Name == kerbal);
        bool IsTheirs(Rungs rungs) => vessel.CrewOf(rungs.Hatch.Cabin.Id).Contains(member);
        if (vessel.Dynamics.Frame.Rungs.Find(IsTheirs) is not { } way) return null;

        var hold = new LadderHold(vessel, way, place: 0);
        var state = new Conic(vessel.Dynamics.Planet.Mu, hold.Point.Position, hold.Point.Velocity, vessel.Dynamics.Ut);
        var suit = new CraftPart("kerbal", EvaParts.Kerbal) { Crew = 1 };
        var situation = vessel.Dynamics.IsOnGround ? Situation.Landed : Situation.Orbiting;
        var outside = Add(kerbal, suit, vessel, state, situation, [member]);
        vessel.Unseat(member);
        outside.Walker!.Grab(hold);
        outside.Walker.BusyFor = ComingOut;
        Fleet.Active = outside;
        host.Programme.Logbook.Parted(vessel, outside);
        host.History?.Exited(outside, vessel);
        return outside.Id;
    }

    public void Steer(KerbalControls? controls)
    {
        // Guidance lets go after a switch too.
        if (steered is not null) steered.Controls = default;
        steered = controls is null ? null : Walker;
        if (controls is { } keys) Walker.Controls = keys;
    }

    public void Grab()
    {
        if (Read() is { CanGrab: true }) Walker.Grab(Walker.Reachable(Near));
    }

    public void LetGo() => Walker.Grab(null);

    public void Board()
    {
        if (HatchInReach() is not var (vessel, cabin) || cabin.Crew >= cabin.Info.Seats) return;

        var kerbal = Active;
        var member = kerbal.Crew[0];
        var logbook = host.Programme.Logbook;
        var isVisitor = logbook.Of(vessel).Launch != logbook.Of(kerbal).Launch;
        host.History?.Boarding(kerbal, vessel);
        SimScience.HandOver(Suit, cabin);
        Fleet.Remove(kerbal);
        vessel.Seat(member.Type == KerbalType.Unowned ? member with { Type = KerbalType.Crew } : member, cabin);
        Fleet.Active = vessel;
        if (isVisitor && !vessel.Dynamics.IsOnGround) host.Programme.Report(Feat.CrewTransfer, vessel);
    }

    public void PlantFlag(string name, string text)
    {
        var kerbal = Active;
        var suit = Suit;
        var isStill = Walker.Stance == Stance.Standing && kerbal.Dynamics.Systems.Airspeed.Length <= Still;
        if (!isStill || suit.IsDeployed) return;

        Walker.BusyFor = Planting;
        Walker.Pending = () =>
        {
            suit.IsDeployed = true;
            var flag = Plant(kerbal, name);
            flag.Plaque = new Plaque(text, kerbal.Crew[0].Name, kerbal.Dynamics.Ut);
            host.Programme.Report(Feat.FlagPlant, kerbal);
            host.History?.Planted(kerbal, flag);
        };
    }

    public (Vec3 Position, Quat Rotation) PoseOf(string vesselId, string partId)
    {
        var dynamics = Fleet.Find(vesselId)!.Dynamics;
        var part = dynamics.Frame.Parts.Find(each => each.Id == partId) ?? dynamics.Frame.Parts[0];
        var position = BodyPoint.At(dynamics.Body, part.Position).Position;
        return (position, dynamics.Body.Orientation * UnityAxes.Swap(part.Rotation));
    }

    public Vec3? HatchOf(string vesselId, string partId) => null;

    private (SimVessel Vessel, CraftPart Cabin)? HatchInReach()
    {
        foreach (var vessel in Near)
        {
            var here = LadderHold.InCraft(vessel, Active.Dynamics.Body.Position);
            var rungs = vessel.Dynamics.Frame.Rungs.Find(each => (each.Hatch.Hold - here).Length < HatchReach);
            if (rungs is not null) return (vessel, rungs.Hatch.Cabin);
        }
        return null;
    }

    private SimVessel Plant(SimVessel kerbal, string name)
    {
        var dynamics = kerbal.Dynamics;
        var up = dynamics.Body.Position.Unit;
        var down = KerbalFigures.HalfHeight - EvaParts.Flag.Bounds.Size.Y / 2;
        var position = dynamics.Body.Position + kerbal.Walker!.Facing.Across(up).Unit * FlagReach - up * down;
        var state = new Conic(dynamics.Planet.Mu, position, dynamics.Planet.SurfaceVelocityAt(position), dynamics.Ut);
        return Add(name, new CraftPart("flag", EvaParts.Flag), kerbal, state, Situation.Landed, []);
    }

    private SimVessel Add(string name, CraftPart part, SimVessel by, Conic state, Situation situation, Kerbal[] crew)
    {
        var craft = new Craft { Name = name, Root = part };
        var upright = Quat.Look(state.Position, Vec3.UnitZ);
        var seats = crew.ToLookup(_ => part.Id);
        var world = by.Dynamics.Around.World;
        return Fleet.Add(new VesselRecord(host.NewVesselId(), craft, 0, world, state, upright, situation, seats, []));
    }
}
