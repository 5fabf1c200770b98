using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>A vessel as a kerbal sees it: its shape and hatches in its own space, and how that moves.</summary>
public sealed class Neighbor
{
    // Radians from upright within which a vessel is taken to stand square on the slope under it.
    private const double Upright = 25 * Scalar.Degree;

    private readonly IHost host;
    private readonly CraftPart root;
    private readonly VesselState state = new();
    private Vec3 rootPosition;
    private Quat turn;

    public Neighbor(IHost host, IVessel vessel)
    {
        this.host = host;
        Vessel = vessel;
        Id = vessel.Id;
        Name = vessel.Name;
        Craft = vessel.Describe();
        Parts = Craft.Parts();
        root = Craft.Root!;
        Clearance = new Clearance(Parts);
        Follow();
        Zone = new KeepOutZone(Parts, Clearance, state.IsOnGround ? Vertical() : null);
        Hatches = [.. Parts.Where(part => part.Info.Seats > 0).SelectMany(HatchesOf)];
    }

    public IVessel Vessel { get; }
    public string Id { get; }
    public string Name { get; }
    public Craft Craft { get; }
    public List<CraftPart> Parts { get; }
    public Clearance Clearance { get; }
    public KeepOutZone Zone { get; }
    public List<Hatch> Hatches { get; }
    public bool IsGone { get; private set; }

    /// <summary>Reads where it is now.</summary>
    public void Follow()
    {
        IsGone = IsGone || host.Fleet.Nearby(Id) != Vessel;
        if (IsGone) return;

        Vessel.Read(state);
        var (position, rotation) = host.Flight.Eva.PoseOf(Id, root.Id);
        rootPosition = position;
        turn = rotation * UnityAxes.Swap(root.Rotation).Inverse;
    }

    public Vec3 ToInertial(Vec3 point) => rootPosition + Direction(point - root.Position);
    public Vec3 Direction(Vec3 inCraft) => turn * UnityAxes.Swap(inCraft);
    public Vec3 ToCraft(Vec3 position) => root.Position + UnityAxes.Swap(turn.Inverse * (position - rootPosition));

    /// <summary>Of a position that is carried along with it, and turns with it.</summary>
    public Vec3 VelocityAt(Vec3 position) =>
        state.Velocity + (state.Attitude * state.AngularVelocity).Cross(position - state.Position);

    public List<CraftPart> BlockersOf(Hatch hatch) => hatch.Blockers(Parts, Clearance);

    public Rungs RungsOf(Hatch hatch) => Rungs.Of(hatch, Parts, Clearance);

    /// <summary>Null in space too.</summary>
    public WayUp? WayUpTo(Hatch hatch)
    {
        if (Zone.Up is not { } up) return null;

        var keel = ToInertial(Zone.Standing(Zone.Center) - up * KerbalFigures.HalfHeight);
        var sunk = state.Situation == Situation.Splashed ? state.Body.Radius - keel.Length : 0;
        return WayUp.Find(RungsOf(hatch), Zone, Math.Max(0, sunk));
    }

    public void ExtendLadders()
    {
        foreach (var ladder in Parts.Where(part => Rungs.IsRetractable(part.Info))) Vessel.Press(ladder.Id, "Extend");
    }

    private List<Hatch> HatchesOf(CraftPart cabin) => Hatch.Of(cabin, host.Flight.Eva.HatchOf(Id, cabin.Id));

    private Vec3 Vertical()
    {
        var up = UnityAxes.Swap(turn.Inverse * state.Up);
        if (state.Situation == Situation.Splashed) return up;

        // A lander that has left a larger vessel may be upside down in that one's space.
        Vec3[] axes = [Vec3.UnitY, -Vec3.UnitY, Craft.ControlRotation() * Vec3.UnitY];
        return axes.Where(axis => axis.AngleTo(up) < Upright).DefaultIfEmpty(up).First();
    }
}
