using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>A node of a <see cref="HeightGrid"/>.</summary>
public readonly record struct Cell(int Along, int Across)
{
    public static Cell operator +(Cell a, Cell b) => new(a.Along + b.Along, a.Across + b.Across);
    public static Cell operator -(Cell a, Cell b) => new(a.Along - b.Along, a.Across - b.Across);
    public double Length => Scalar.Hypot(Along, Across);
}

/// <summary>The ground in squares along a great circle. Each height is asked for once, when it is needed.</summary>
public sealed class HeightGrid
{
    // Metres above the sea from which ground counts as dry.
    private const double Shore = 1;

    private static readonly Cell Ahead = new(1, 0), Aside = new(0, 1);

    private readonly Dictionary<Cell, double> heights = [];
    private readonly Terrain terrain;
    private readonly Body body;
    private readonly Vec3 origin, pole;

    /// <param name="spacing">The most metres between nodes. There is one on each of the two places.</param>
    public HeightGrid(Terrain terrain, Body body, Vec3 from, Vec3 to, double spacing)
    {
        this.terrain = terrain;
        this.body = body;
        origin = from;
        pole = from.Cross(to) is { LengthSquared: > 0 } normal ? normal.Unit : from.AnyPerpendicular;
        var distance = from.AngleTo(to) * body.Radius;
        End = new Cell((int)Math.Max(1, Math.Ceiling(distance / spacing)), 0);
        Spacing = Math.Max(1, distance / End.Along);
    }

    public Cell End { get; }
    public double Spacing { get; }

    /// <summary>How many heights it has asked for.</summary>
    public int Queries => heights.Count;

    public Vec3 PlaceOf(Cell cell)
    {
        var onLine = Quat.AxisAngle(pole, cell.Along * Spacing / body.Radius) * origin;
        return terrain.Along(onLine, pole, cell.Across * Spacing);
    }

    public Cell Nearest(Vec3 place) => new(
        (int)Math.Round(origin.AngleAbout(pole, place.Across(pole)) * body.Radius / Spacing),
        (int)Math.Round(Math.Asin(place.Dot(pole)) * body.Radius / Spacing));

    /// <summary>Metres above the datum; 0 on the sea.</summary>
    public double Height(Cell cell)
    {
        if (heights.TryGetValue(cell, out var known)) return known;
        return heights[cell] = terrain.Radius(PlaceOf(cell)) - body.Radius;
    }

    /// <summary>Radians, taking the steeper side each way so that a ridge does not pass for level.</summary>
    public double Slope(Cell cell)
    {
        var middle = Height(cell);
        double Rise(Cell way) => Math.Max(Math.Abs(Height(cell + way) - middle), Math.Abs(Height(cell - way) - middle));
        return Math.Atan(Scalar.Hypot(Rise(Ahead), Rise(Aside)) / Spacing);
    }

    /// <summary>It is in the sea, or next to it.</summary>
    public bool IsWet(Cell cell)
    {
        double Lower(Cell way) => Math.Min(Height(cell + way), Height(cell - way));
        return body.HasOcean && Math.Min(Height(cell), Math.Min(Lower(Ahead), Lower(Aside))) < Shore;
    }
}
