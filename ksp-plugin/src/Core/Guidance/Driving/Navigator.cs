using KspMcp.Core.Analysis;
using KspMcp.Core.Guidance.Driving.Laws;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Driving;

/// <summary>
/// Finds a rover's way to a place. A long way is first found coarsely, and then closely, a leg at a time. Guidance
/// and the mission check both use it.
/// </summary>
public sealed class Navigator
{
    // Metres between the heights of a leg: the game's ground is a mesh of about this size.
    private const double FineSpacing = 25;

    // Metres: the longest way that is one leg, and the length of each where there are several.
    private const double LongestLeg = 7000, UsualLeg = 4000;

    // Heights along a coarse route.
    private const int CoarseNodes = 100;

    // Metres from the place at which it may park instead, in so many directions; and that it keeps from a vessel.
    private const double ParkingReach = 10, Berth = 8;
    private const int ParkingSpots = 8;

    // Radians under its limit from which a place is so level that no other is looked for.
    private const double AmpleMargin = 6 * Scalar.Degree;

    // Places, and the metres between them, among which a better one is looked for to name in a refusal.
    private const int SuggestedPlaces = 60;
    private const double SuggestionSpacing = 30, GoldenAngle = 2.4;

    private readonly Terrain terrain;
    private readonly Body body;
    private readonly Drivetrain rover;
    private readonly SpeedLimits limits;
    private readonly List<Vec3> obstacles;
    private Route? coarse;

    // Where the leg in hand ends.
    private Vec3? waypoint;

    /// <param name="obstacles">Where other vessels stand.</param>
    /// <exception cref="GuidanceFailure">The rover could not stand there.</exception>
    public Navigator(
        Terrain terrain, Body body, Drivetrain rover, SpeedLimits limits, Vec3 place, IEnumerable<Vec3> obstacles)
    {
        this.terrain = terrain;
        this.body = body;
        this.rover = rover;
        this.limits = limits;
        this.obstacles = [.. obstacles];
        Spot = ChooseSpot(place);
    }

    /// <summary>Where it will park: the place, or leveller ground beside it.</summary>
    public Vec3 Spot { get; }

    /// <summary>The last leg that was planned.</summary>
    public Route? Leg { get; private set; }

    public bool IsLastLeg { get; private set; }

    /// <summary>The whole way, as it was first found.</summary>
    public Route? Whole => coarse ?? Leg;

    /// <summary>Metres along the way that is left.</summary>
    public double Remaining(Vec3 from)
    {
        if (Leg is null) return Distance(from, Spot);
        return Leg.Length - Leg.Progress + (IsLastLeg || coarse is null ? 0 : coarse.Length - coarse.Progress);
    }

    public void FinishLeg() => waypoint = null;

    /// <summary>The way through there turned out to be shut.</summary>
    public void Avoid(Vec3 place) => obstacles.Add(place);

    /// <summary>Plans the next leg, and yields after about so many heights each time.</summary>
    /// <exception cref="GuidanceFailure">There is no way.</exception>
    public IEnumerable<bool> Plan(Vec3 from, int queries)
    {
        var distance = Distance(from, Spot);
        var spacing = Math.Max(2 * FineSpacing, distance / CoarseNodes);
        if (distance > LongestLeg && coarse is null)
        {
            foreach (var route in Search(from, Spot, spacing, 0, queries))
            {
                coarse = route;
                yield return true;
            }
        }
        var end = waypoint ??= NextWaypoint();
        // A waypoint was chosen from far-spaced heights, so any ground near it will do.
        var tolerance = IsLastLeg ? 0 : Math.Min(UsualLeg / 8, Distance(from, end) / 2);
        foreach (var route in Search(from, end, FineSpacing, tolerance, queries))
        {
            Leg = route ?? Leg;
            yield return true;
        }
    }

    private double Distance(Vec3 from, Vec3 to) => from.AngleTo(to) * body.Radius;

    private Vec3 NextWaypoint()
    {
        IsLastLeg = coarse is null || coarse.Length - coarse.Progress < LongestLeg;
        if (IsLastLeg) return Spot;
        coarse!.Advance(UsualLeg);
        return coarse.PlaceAhead(0);
    }

    /// <summary>Yields null until it has the route.</summary>
    private IEnumerable<Route?> Search(Vec3 from, Vec3 to, double spacing, double tolerance, int queries)
    {
        var grid = new HeightGrid(terrain, body, from, to, spacing);
        var slopes = new SlopeLimits(rover.SteepestSlope, rover.SteepestClimb);
        var search = new RouteSearch(grid, slopes, tolerance, spacing > FineSpacing ? [] : obstacles);
        for (search.Advance(queries); !search.IsOver; search.Advance(queries)) yield return null;
        if (search.Path is not { Count: > 1 } path) throw NoWay(search.Shortfall + Distance(to, Spot));
        yield return new Route(grid, path, body.Radius, limits);
    }

    private GuidanceFailure NoWay(double shortfall)
    {
        var steepest = Math.Min(rover.SteepestSlope, rover.SteepestClimb) / Scalar.Degree;
        return new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"No way was found that is dry and slopes by under {steepest:F0}°, which is all that this ")
                + Invariant($"rover is safe on. The nearest ends {shortfall:F0} m short."),
            "Choose another place, or lead it round by several drive steps.");
    }

    private Vec3 ChooseSpot(Vec3 place)
    {
        var slope = SlopeToPark(place);
        if (slope < rover.ParkingSlope - AmpleMargin) return place;
        var (best, least) = Enumerable.Range(0, ParkingSpots)
            .Select(index => terrain.Toward(place, Scalar.Turn * index / ParkingSpots, ParkingReach))
            .Select(spot => (Spot: spot, Slope: SlopeToPark(spot)))
            .Concat([(Spot: place, Slope: slope)])
            .OrderBy(each => each.Slope)
            .First();
        if (least <= rover.ParkingSlope) return best;

        var reason = terrain.IsSea(place)
            ? "That place is in the sea."
            : Invariant($"The ground slopes by {terrain.Slope(place) / Scalar.Degree:F0}° there, and this rover ")
                + Invariant($"stands still on {rover.ParkingSlope / Scalar.Degree:F0}° at most.");
        throw new GuidanceFailure(FailureCause.Unreachable, reason, Suggestion(place));
    }

    /// <summary>A right angle in the sea, and where another vessel stands.</summary>
    private double SlopeToPark(Vec3 spot) =>
        terrain.IsSea(spot) || obstacles.Exists(other => Distance(other, spot) < Berth)
            ? Math.PI / 2
            : terrain.Slope(spot);

    private string Suggestion(Vec3 place)
    {
        for (var index = 1; index <= SuggestedPlaces; index++)
        {
            var spot = terrain.Toward(place, GoldenAngle * index, SuggestionSpacing * Math.Sqrt(index));
            if (SlopeToPark(spot) > rover.ParkingSlope - AmpleMargin / 2) continue;
            var (latitude, longitude) = terrain.Coordinates(spot);
            return Invariant($"It could stand {Distance(place, spot):F0} m from there, ")
                + Invariant($"at latitude {latitude:F5}, longitude {longitude:F5}.");
        }
        return "Choose another place.";
    }
}
