using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Physics;

/// <summary>What of a craft can touch the ground, the sea or another craft, in its own space.</summary>
public sealed class Hull
{
    private static readonly int[] Signs = [-1, 0, 1];

    // Towards each face, edge and corner of a cube.
    private static readonly Vec3[] Directions =
        [.. from x in Signs from y in Signs from z in Signs select new Vec3(x, y, z)];

    private readonly List<CraftPart> solid;
    private readonly Vec3[] extremes;
    private Displacement[]? displacements;
    private Collider? collider;

    public Hull(IReadOnlyList<CraftPart> parts)
    {
        // A clamp's tower reaches the ground whatever its height.
        solid = [.. parts.Where(part => !part.Info.IsLaunchClamp).DefaultIfEmpty(parts[0])];
        Points = [.. solid.SelectMany(PointsOf, (part, point) => (part, point))];
        Feet = [.. solid.Select(Foot.Of).OfType<Foot>()];
        Tyres = [.. solid.Select(Tyre.Of).OfType<Tyre>()];
        Soles = [.. Feet.Select(foot => foot.Sole), .. Tyres.Select(tyre => tyre.Wheel.Sole)];
        List<Vec3> all = [.. Points.Select(each => each.Point), .. Soles];
        extremes = [.. Directions.Select(direction => Farthest(all, direction)).Distinct()];
    }

    /// <summary>Those that do not give: the outline of each part, but for legs and wheels.</summary>
    public (CraftPart Part, Vec3 Point)[] Points { get; }

    public Foot[] Feet { get; }
    public Tyre[] Tyres { get; }

    /// <summary>Of the feet and the tyres, with no load on them.</summary>
    public Vec3[] Soles { get; }

    /// <summary>Worked out when first asked for, since few hulls ever meet the sea.</summary>
    public Displacement[] Displacements => displacements ??= [.. solid.Select(part => new Displacement(part))];

    /// <summary>Worked out when another vessel is first near.</summary>
    public Collider Collider => collider ??= new Collider(solid);

    /// <summary>Metres that it reaches from a point in a direction, going by its outermost few points.</summary>
    public double Reach(Vec3 from, Vec3 direction)
    {
        var reach = double.NegativeInfinity;
        foreach (var point in extremes) reach = Math.Max(reach, (point - from).Dot(direction));
        return reach;
    }

    public Tyre? TyreOf(CraftPart part)
    {
        foreach (var tyre in Tyres)
        {
            if (tyre.Wheel.Part == part) return tyre;
        }
        return null;
    }

    private static IEnumerable<Vec3> PointsOf(CraftPart part)
    {
        if (Tyre.Of(part) is not null) return [part.Position];
        if (Foot.Of(part) is { } foot) return [part.Position, foot.Stop];
        return part is { Info.Folds: true, IsDeployed: false } ? [part.Position] : Outline.Of(part);
    }

    private static Vec3 Farthest(List<Vec3> points, Vec3 direction) =>
        points.Aggregate((best, next) => next.Dot(direction) > best.Dot(direction) ? next : best);
}
