using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>Radians: the steepest ground that a rover crosses, and the steepest that it climbs.</summary>
public readonly record struct SlopeLimits(double Across, double Up);

/// <summary>
/// Weighted A* over a grid of heights, a slice at a time. Steep ground costs more than gentle, and what is too steep,
/// wet or taken by something is closed.
/// </summary>
public sealed class RouteSearch
{
    // Heights after which it gives up: at 25 m apart, they cover 25 km².
    private const int MostQueries = 40_000;

    // Times more that a metre costs on the steepest slope. It grows with the cube of the slope.
    private const double SlopeCost = 3;

    // Of the distance that is left. Above 1 the route is not the very best, and is found with far fewer heights.
    private const double Greed = 1.6;

    // Nodes from either end within which water and other vessels do not close the ground.
    private const double Yard = 1.5;

    // Radians. A rover that stands on too steep a slope may leave over ground that is this much steeper still.
    private const double EscapeMargin = 2 * Scalar.Degree;

    // Nodes from the start within which it may.
    private const double EscapeReach = 6;

    private static readonly Cell[] Neighbours =
        [new(1, 0), new(1, 1), new(1, -1), new(0, 1), new(0, -1), new(-1, 1), new(-1, -1), new(-1, 0)];

    private readonly HeightGrid grid;
    private readonly SlopeLimits limits;
    private readonly double tolerance;
    private readonly HashSet<Cell> taken;
    private readonly SortedSet<(double Estimate, int Along, int Across)> open = [(0, 0, 0)];
    private readonly Dictionary<Cell, (double Cost, Cell Before)> reached = new() { [default] = default };
    private readonly HashSet<Cell> done = [];

    /// <param name="tolerance">Metres from the grid's end at which the route may stop.</param>
    /// <param name="obstacles">Places to keep about a node away from.</param>
    public RouteSearch(HeightGrid grid, SlopeLimits limits, double tolerance, IEnumerable<Vec3> obstacles)
    {
        this.grid = grid;
        this.limits = limits;
        this.tolerance = tolerance;
        taken = [.. obstacles.SelectMany(Around)];
    }

    public bool IsOver { get; private set; }

    /// <summary>From the start; null until it is found, and if there is none.</summary>
    public List<Cell>? Path { get; private set; }

    /// <summary>Metres from the end to the nearest ground that it has reached.</summary>
    public double Shortfall => done.Min(cell => (grid.End - cell).Length) * grid.Spacing;

    /// <param name="queries">About how many heights it may ask for.</param>
    public void Advance(int queries)
    {
        var until = grid.Queries + queries;
        while (!IsOver && grid.Queries < until)
        {
            var best = open.Min;
            open.Remove(best);
            var cell = new Cell(best.Along, best.Across);
            if (done.Add(cell)) Expand(cell);
            IsOver = Path is not null || open.Count == 0 || grid.Queries > MostQueries;
        }
    }

    private IEnumerable<Cell> Around(Vec3 obstacle)
    {
        var middle = grid.Nearest(obstacle);
        var apart = grid.PlaceOf(default).AngleTo(grid.PlaceOf(Neighbours[0]));
        return Neighbours.Select(way => middle + way)
            .Concat([middle])
            .Where(cell => grid.PlaceOf(cell).AngleTo(obstacle) < apart);
    }

    private void Expand(Cell cell)
    {
        if ((grid.End - cell).Length * grid.Spacing <= tolerance)
        {
            Path = [cell];
            while (Path[Path.Count - 1] != default) Path.Add(reached[Path[Path.Count - 1]].Before);
            Path.Reverse();
            return;
        }
        foreach (var way in Neighbours)
        {
            var next = cell + way;
            if (done.Contains(next) || CostOf(cell, next) is not { } more) continue;
            var cost = reached[cell].Cost + more;
            if (reached.TryGetValue(next, out var known) && known.Cost <= cost) continue;
            reached[next] = (cost, cell);
            open.Add((cost + Greed * (grid.End - next).Length, next.Along, next.Across));
        }
    }

    /// <summary>In nodes' spacings of level ground; null if it cannot go there.</summary>
    private double? CostOf(Cell from, Cell to)
    {
        var length = (to - from).Length;
        var climb = Math.Atan((grid.Height(to) - grid.Height(from)) / (length * grid.Spacing));
        if (climb > limits.Up) return null;
        // The end has been judged already, and more closely.
        if (to == grid.End) return length;
        var isInYard = Math.Min(to.Length, (grid.End - to).Length) < Yard;
        if (!isInYard && (taken.Contains(to) || grid.IsWet(to))) return null;
        var slope = grid.Slope(to);
        var isEscape = to.Length < EscapeReach && slope < grid.Slope(default) + EscapeMargin;
        if (slope > limits.Across && !isEscape) return null;
        return length * (1 + SlopeCost * Math.Pow(slope / limits.Across, 3));
    }
}
