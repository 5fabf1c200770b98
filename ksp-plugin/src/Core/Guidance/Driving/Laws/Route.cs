using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>A smooth line over the ground, with the speed that is safe at each point, and none at its end.</summary>
public sealed class Route
{
    // Each pass moves a point a quarter of the way to each of its neighbours.
    private const int SmoothingPasses = 2;

    // The share of its acceleration with which it slows for what is ahead.
    private const double SlowingShare = 0.5;

    // Segments ahead in which the rover is looked for.
    private const int Window = 3;

    private readonly double radius;
    private readonly Vec3[] places;
    private readonly double[] stations, speeds;
    private int segment;

    /// <param name="radius">The body's.</param>
    public Route(HeightGrid grid, List<Cell> path, double radius, SpeedLimits limits)
    {
        this.radius = radius;
        places = Smoothed([.. path.Select(grid.PlaceOf)]);
        stations = new double[places.Length];
        for (var i = 1; i < places.Length; i++)
            stations[i] = stations[i - 1] + places[i - 1].AngleTo(places[i]) * radius;

        var heights = path.ConvertAll(grid.Height);
        var slopes = path.ConvertAll(grid.Slope);
        double Grade(int from) => (heights[from + 1] - heights[from]) / Span(from);
        double Span(int from) => (path[from + 1] - path[from]).Length * grid.Spacing;
        speeds = new double[places.Length];
        for (var i = places.Length - 2; i >= 0; i--)
        {
            var length = stations[i + 1] - stations[i];
            var slowing = SlowingShare * limits.Acceleration(Math.Max(slopes[i], slopes[i + 1]));
            var inTime = Math.Sqrt(speeds[i + 1] * speeds[i + 1] + 2 * slowing * length);
            var speed = Math.Min(limits.OnSlope(slopes[i]), inTime);
            if (i > 0)
            {
                var turn = (places[i] - places[i - 1]).AngleTo(places[i + 1] - places[i]);
                speed = Math.Min(speed, limits.InTurn(turn / length, slopes[i]));
                speed = Math.Min(speed, limits.OverCrest((Grade(i - 1) - Grade(i)) / length));
            }
            speeds[i] = speed;
            Relief += Math.Abs(heights[i + 1] - heights[i]);
        }
    }

    public Vec3 End => places[places.Length - 1];

    /// <summary>Metres, as are the next three.</summary>
    public double Length => stations[stations.Length - 1];

    /// <summary>All that it climbs and all that it descends.</summary>
    public double Relief { get; }

    /// <summary>How far along it the rover has come.</summary>
    public double Progress { get; private set; }

    /// <summary>How far off it the rover is.</summary>
    public double Offset { get; private set; }

    /// <summary>Moves <see cref="Progress"/> to the nearest point ahead.</summary>
    public void Follow(Vec3 place)
    {
        Offset = double.PositiveInfinity;
        var last = Math.Min(places.Length - 2, segment + Window);
        for (var i = segment; i <= last; i++)
        {
            var way = places[i + 1] - places[i];
            var share = Scalar.Clamp((place - places[i]).Dot(way) / way.LengthSquared, 0, 1);
            var offset = (places[i] + way * share - place).Across(place).Length * radius;
            if (offset > Offset) continue;
            (segment, Offset, Progress) = (i, offset, Scalar.Lerp(stations[i], stations[i + 1], share));
        }
    }

    public void Advance(double metres)
    {
        Progress += metres;
        segment = Locate(Progress).Index;
    }

    public Vec3 PlaceAhead(double metres)
    {
        var (index, share) = Locate(Progress + metres);
        return (places[index] + (places[index + 1] - places[index]) * share).Unit;
    }

    /// <summary>Between two points it changes at a steady acceleration.</summary>
    public double SpeedAhead(double metres)
    {
        var (index, share) = Locate(Progress + metres);
        return Math.Sqrt(Scalar.Lerp(speeds[index] * speeds[index], speeds[index + 1] * speeds[index + 1], share));
    }

    private static Vec3[] Smoothed(Vec3[] line)
    {
        for (var pass = 0; pass < SmoothingPasses; pass++)
        {
            var rough = (Vec3[])line.Clone();
            for (var i = 1; i < line.Length - 1; i++) line[i] = (rough[i - 1] + rough[i] * 2 + rough[i + 1]).Unit;
        }
        return line;
    }

    private (int Index, double Share) Locate(double station)
    {
        var index = segment;
        while (index < places.Length - 2 && stations[index + 1] < station) index++;
        return (index, Scalar.Clamp((station - stations[index]) / (stations[index + 1] - stations[index]), 0, 1));
    }
}
