using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Physics;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Eva;

/// <summary>A kerbal's place on the rungs of a vessel.</summary>
public sealed class LadderHold(SimVessel vessel, Rungs rungs, int place)
{
    // Metres from a kerbal's middle to a place on the rungs, within which they can be grabbed.
    private const double Reach = 0.6;

    private readonly Airframe frame = vessel.Dynamics.Frame;

    // Counted in places, down from the hatch.
    private double progress = place;

    public SimVessel Vessel => vessel;

    /// <summary>The vessel has changed its shape, or moved a ladder, since the rungs were taken hold of.</summary>
    public bool IsStale => vessel.Dynamics.Frame != frame;

    public BodyPoint Point => BodyPoint.At(vessel.Dynamics.Body, Place(Index) + Onward * (progress - Index));

    /// <summary>Facing the rungs, with the head towards the top of the cabin.</summary>
    public Quat Orientation
    {
        get
        {
            var body = vessel.Dynamics.Body;
            var top = rungs.Hatch.Cabin.Rotation * Vec3.UnitY;
            return Quat.Look(body.ToInertial(top), body.ToInertial(-rungs.Hatch.Outward));
        }
    }

    private int Last => rungs.Places.Count - 1;
    private int Index => Math.Max(0, Math.Min((int)progress, Last - 1));
    private Vec3 Onward => Place(Index + 1) - Place(Index);

    /// <summary>Null if no rungs of that vessel are within reach of a position.</summary>
    public static LadderHold? Near(SimVessel vessel, Vec3 position)
    {
        var point = InCraft(vessel, position);
        var collider = vessel.Dynamics.Frame.Hull.Collider;
        if ((point - collider.Center).Length > collider.Radius + 2 * Reach) return null;

        var nearest = vessel.Dynamics.Frame.Rungs.OrderBy(each => each.DistanceTo(point)).FirstOrDefault();
        return nearest?.DistanceTo(point) <= Reach ? new LadderHold(vessel, nearest!, nearest!.NearestTo(point)) : null;
    }

    public static Vec3 InCraft(SimVessel vessel, Vec3 position)
    {
        var body = vessel.Dynamics.Body;
        return body.Masses.Center + body.ToCraft(position - body.Position);
    }

    /// <summary>Those of each hatch that is not blocked, with the ladders as they are.</summary>
    public static List<Rungs> RungsOf(List<CraftPart> parts)
    {
        var clearance = new Clearance(parts);
        static bool IsOut(CraftPart ladder) => ladder.IsDeployed || !Rungs.IsRetractable(ladder.Info);
        var ladders = parts.FindAll(part => Rungs.IsLadder(part.Info) && IsOut(part));
        return
        [
            .. from hatch in parts.SelectMany(part => Hatch.Of(part))
               where hatch.Blockers(parts, clearance).Count == 0
               select new Rungs(hatch, ladders, clearance),
        ];
    }

    /// <param name="direction">In the inertial frame.</param>
    public void Climb(Vec3 direction, double step)
    {
        var onward = Onward;
        if (onward.LengthSquared == 0) return;

        // At a corner of the rungs, the stretch behind may be the one that is meant.
        var wanted = vessel.Dynamics.Body.ToCraft(direction);
        var before = Place(Index) - Place(Math.Max(0, Index - 1));
        var after = Place(Index + 2) - Place(Index + 1);
        var share = new[] { before, onward, after }.Select(each => each.Unit.Dot(wanted)).OrderBy(Math.Abs).Last();
        var metres = Math.Sign(share) * KerbalFigures.ClimbingSpeed * step;
        progress = Scalar.Clamp(progress + metres / onward.Length, 0, Last);
    }

    private Vec3 Place(int index) => rungs.Places[Math.Min(index, Last)];
}
