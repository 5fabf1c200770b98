using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Driving.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Simulator;

namespace KspMcp.Tests.Guidance.Driving;

/// <summary>Each route runs 1 km east along the equator, over ground that is given in metres east and north.</summary>
public static class RouteTests
{
    private static readonly SlopeLimits Limits = new(Across: 20 * Scalar.Degree, Up: 20 * Scalar.Degree);

    [Test]
    public static void ItGoesRoundASteepHill()
    {
        static double Cone(double east, double north) => 10 + Math.Max(0, 200 - Scalar.Hypot(east - 500, north));
        var (grid, search) = Search(Cone, Limits);
        Between(0, Limits.Across, search.Path!.Max(grid.Slope), "the steepest");
        Between(200, 300, search.Path!.Max(cell => Math.Abs(cell.Across)) * grid.Spacing, "its swing");
    }

    [Test]
    public static void ItGoesRoundALake()
    {
        static double Lake(double east, double north) => Math.Min(5, (Scalar.Hypot(east - 500, north) - 300) / 20);
        var (grid, search) = Search(Lake, Limits);
        Between(1, 5, search.Path!.Min(grid.Height), "the lowest");
    }

    [Test]
    public static void WeakMotorsClimbASlopeAtASlant()
    {
        var gentle = Limits with { Up = 9 * Scalar.Degree };
        var (_, search) = Search((east, _) => 200 + 0.2 * east, gentle);
        var path = search.Path!;
        That(path.Zip(path.Skip(1), (from, to) => to - from).All(way => way.Across != 0), "it never climbs straight");
    }

    [Test]
    public static void InACraterWithNoWayOutItSaysHowNearItGets()
    {
        var (_, search) = Search((east, north) => 10 + Scalar.Clamp(Scalar.Hypot(east, north) - 300, 0, 100), Limits);
        That(search.Path is null, "there is no way");
        Near(725, search.Shortfall, 30);
    }

    private static (HeightGrid Grid, RouteSearch Search) Search(Func<double, double, double> height, SlopeLimits limits)
    {
        var ground = new GivenGround(height);
        var terrain = new Terrain(ground, ground.Home);
        var end = terrain.Place(0, 1000 / ground.Home.Radius / Scalar.Degree);
        var grid = new HeightGrid(terrain, ground.Home, terrain.Place(0, 0), end, spacing: 25);
        var search = new RouteSearch(grid, limits, tolerance: 0, obstacles: []);
        while (!search.IsOver) search.Advance(64);
        return (grid, search);
    }

    private sealed class GivenGround(Func<double, double, double> height) : IUniverse
    {
        public double Ut => 0;
        public IReadOnlyList<Body> Bodies => [Home];
        public Body Home { get; } = StockData.World("Kerbin").Body;

        public double TerrainHeight(Body body, double latitude, double longitude) =>
            height(longitude * Scalar.Degree * body.Radius, latitude * Scalar.Degree * body.Radius);
    }
}
