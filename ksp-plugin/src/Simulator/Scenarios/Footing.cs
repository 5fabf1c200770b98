using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Physics;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Scenarios;

/// <summary>
/// Stands the vessels of one save or scenario on the ground. They may have been placed on other ground: the game's,
/// another seed's or an earlier release's. One that would now topple or sink moves to the nearest place that will do.
/// </summary>
internal sealed class Footing(GroundError error)
{
    // Metres between a landed vessel and the ground within which it is left as it is.
    private const double StandingGap = 0.5;

    // Metres above its lowest point within which a point of a vessel counts as one that it stands on.
    private const double SoleHeight = 0.3;

    // The share of the slope that would tip it that it is stood on; and the bounds on that, past which feet slide.
    private const double SafeShare = 0.5, LeastSlope = 1 * Scalar.Degree, MostSlope = 12 * Scalar.Degree;

    // Radians from upright within which a vessel stands on its tail.
    private const double UprightTilt = 45 * Scalar.Degree;

    // The search follows a spiral of so many places. They start so many metres apart, and spread until they cross seas.
    private const int Places = 4000;
    private const double Spacing = 10, Spreading = 1.002, GoldenAngle = 2.4;

    // Metres that a vessel which moves keeps from those placed before it.
    private const double Berth = 30;

    // Directions in which a vessel's base is measured.
    private const int Bearings = 16;

    private readonly List<(World World, Vec3 Position)> taken = [];
    private bool hasMovedAny;

    /// <summary>A saved vessel, which is left alone if the ground is where it was.</summary>
    public VesselRecord Restore(VesselRecord vessel)
    {
        if (!vessel.IsOnGround) return vessel;
        var ground = Survey(vessel, vessel.State.Position);
        var isAfloat = ground.IsSea && vessel.Situation == Situation.Splashed;
        var isClamped = vessel.Craft.Parts().Exists(part => part.Info.IsLaunchClamp);
        var gap = vessel.State.Position.Length - RestingRadius(vessel, vessel.Orientation, ground);
        var isOnLadder = vessel.Craft.Root!.Info.IsKerbal && gap > 0 && !hasMovedAny;
        if (!isAfloat && !isClamped && !isOnLadder && Math.Abs(gap) > StandingGap) return Stand(vessel);
        taken.Add((vessel.World, ground.Position));
        return vessel;
    }

    public VesselRecord Stand(VesselRecord vessel)
    {
        hasMovedAny = true;
        var planet = vessel.World.Body;
        var up = vessel.State.Position.Unit;
        var nose = vessel.Orientation * UnityAxes.Swap(Vec3.UnitY);
        var top = nose.AngleTo(up) < UprightTilt ? nose : up;
        var ground = Choose(vessel, Scalar.Clamp(SafeShare * TippingSlope(vessel, top), LeastSlope, MostSlope));
        taken.Add((vessel.World, ground.Position));

        var orientation = Quat.FromTo(top, ground.Normal) * vessel.Orientation;
        var position = ground.Position.Unit * RestingRadius(vessel, orientation, ground);
        var state = new Conic(planet.Mu, position, planet.SurfaceVelocityAt(position), vessel.State.Epoch);
        return vessel with { State = state, Orientation = orientation };
    }

    private Spot Choose(VesselRecord vessel, double mostSlope)
    {
        var here = Survey(vessel, vessel.State.Position);
        // The home world's coasts have never moved, so a vessel in its sea is meant to be there.
        var mayFloat = vessel.World.SpaceCenter is not null;
        bool WillDo(Spot spot) => (mayFloat || !spot.IsSea) && spot.Slope <= mostSlope;
        bool IsFree(Spot spot) =>
            !taken.Exists(other => other.World == vessel.World && (other.Position - spot.Position).Length < Berth);

        if (WillDo(here)) return here;
        var spiral = Enumerable.Range(1, Places).Select(index => Survey(vessel, OnSpiral(here.Position, index)));
        return spiral.Where(spot => !spot.IsSea && WillDo(spot) && IsFree(spot)).DefaultIfEmpty(here).First();
    }

    private static Vec3 OnSpiral(Vec3 center, int index)
    {
        var distance = Spacing * Math.Sqrt(index) * Math.Pow(Spreading, index);
        var axis = Quat.AxisAngle(center.Unit, GoldenAngle * index) * center.Unit.AnyPerpendicular;
        return Quat.AxisAngle(axis, distance / center.Length) * center;
    }

    private Spot Survey(VesselRecord vessel, Vec3 above)
    {
        var around = new Surroundings(vessel.World, error);
        around.Sample(above, vessel.State.Epoch);
        var position = above.Unit * (vessel.World.Body.Radius + around.Surface);
        var normal = around.IsOverSea ? above.Unit : around.SurfaceNormal(position, vessel.State.Epoch);
        return new Spot(position, normal, around.IsOverSea);
    }

    /// <summary>Metres from the body's centre to the vessel's, with its lowest point on the ground.</summary>
    private static double RestingRadius(VesselRecord vessel, Quat orientation, Spot ground)
    {
        var parts = vessel.Craft.Parts();
        var down = UnityAxes.Swap(orientation.Inverse * -ground.Normal);
        var reach = new Hull(parts).Reach(Craft.CenterOfMass(parts), down);
        return ground.Position.Length + reach / Math.Cos(ground.Slope);
    }

    /// <summary>Radians at which its centre of mass would be over the nearest edge of its base.</summary>
    /// <param name="top">The inertial direction in which it stands.</param>
    private static double TippingSlope(VesselRecord vessel, Vec3 top)
    {
        var parts = vessel.Craft.Parts();
        var hull = new Hull(parts);
        var center = Craft.CenterOfMass(parts);
        var down = UnityAxes.Swap(vessel.Orientation.Inverse * -top);
        var points = hull.Points.Select(each => each.Point).Concat(hull.Soles)
            .Select(point => point - center)
            .ToList();
        var height = points.Max(point => point.Dot(down));
        var soles = points.FindAll(point => point.Dot(down) > height - SoleHeight);
        var toEdge = Enumerable.Range(0, Bearings)
            .Select(index => Quat.AxisAngle(down, Scalar.Turn * index / Bearings) * down.AnyPerpendicular)
            .Min(outward => soles.Max(sole => sole.Dot(outward)));
        return Math.Atan2(toEdge, height);
    }

    /// <summary>A place on the ground, or on the sea, in the inertial frame.</summary>
    private readonly record struct Spot(Vec3 Position, Vec3 Normal, bool IsSea)
    {
        public double Slope => Normal.AngleTo(Position);
    }
}
