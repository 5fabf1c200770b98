using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Landing.Deorbit;

/// <summary>Finds level ground from orbit, a few places a step, and makes it the lander's site.</summary>
public sealed class SiteSearch(Lander lander)
{
    private const double LevelSlope = WireLimits.LevelSlope * Scalar.Degree;
    private const double SteepSlope = WireLimits.SteepSlope * Scalar.Degree;

    // Places round a chosen one, some 8 m apart, and along the ground track.
    private const int NearbyPlaces = 40, TrackPlaces = 200;

    // Shares of a lap: the track is searched from the first, by when the search is over, and for the second.
    private const double TrackStart = 0.02, TrackLength = 0.1;

    // Each slope is five costly questions to the game.
    private const int SlopesPerStep = 3;

    // Metres. With the leeway round a chosen place, the landing is then within 500 m of it.
    private const double FurthestMove = 420;

    private (Vec3 Place, double Slope) best = (Vec3.Zero, double.PositiveInfinity);

    private LanderLayout Layout => lander.Layout;

    /// <summary>The chosen place or, if that is steep, a flatter one close by.</summary>
    public IEnumerable<Phase?> Around(Vec3 chosen)
    {
        var nearby = Enumerable.Range(1, NearbyPlaces)
            .Select(index => PlaceAt(chosen, SpiralSearch.Place(index, NearbyPlaces, WireLimits.SiteLeeway)));
        return Choose([chosen, .. nearby], SteepSlope);
    }

    /// <summary>The first level place that a burn reaches, a quarter of an orbit on, with no change of plane.</summary>
    /// <param name="duration">Seconds from the burn to the landing.</param>
    public IEnumerable<Phase?> AlongTrack(Conic orbit, double earliest, double duration)
    {
        double BurnUt(int index) => earliest + orbit.Period * (TrackStart + TrackLength * index / TrackPlaces);
        Vec3 OnTrack(int index) =>
            lander.Terrain.Under(orbit.Momentum.Cross(orbit.At(BurnUt(index)).Position), BurnUt(index) + duration);
        bool IsInTouch(int index) => lander.IsInTouch(OnTrack(index), BurnUt(index) + duration);

        // A probe takes the first stretch of the lap that has a link at both ends.
        var stretches = Enumerable.Range(0, (int)(1 / TrackLength)).Select(stretch => stretch * TrackPlaces);
        var first = stretches.FirstOrDefault(start => IsInTouch(start) && IsInTouch(start + TrackPlaces));
        return Choose(Enumerable.Range(first + 1, TrackPlaces).Select(OnTrack), LevelSlope);
    }

    private IEnumerable<Phase?> Choose(IEnumerable<Vec3> places, double levelEnough)
    {
        foreach (var place in places)
        {
            Consider(place);
            if (best.Slope < Math.Min(levelEnough, Layout.SafeSlope)) break;
            yield return null;
        }
        if (best.Slope >= Layout.TippingSlope) throw TooSteep("tips over at", Layout.TippingSlope);
        if (best.Slope > Layout.LandingSlope)
        {
            foreach (var slice in LookFurther()) yield return slice;
        }
        if (best.Slope > Layout.LandingSlope) throw TooSteep("may fall if it lands on over", Layout.LandingSlope);
        lander.Site = best.Place;
    }

    /// <summary>It could stand there, but might fall as it lands. To miss the place is the lesser harm.</summary>
    private IEnumerable<Phase?> LookFurther()
    {
        var center = best.Place;
        var spiral = new SpiralSearch(best.Slope, Layout.SafeSlope);
        for (var looks = 1; spiral.Next.Distance <= FurthestMove && best.Slope > Layout.SafeSlope; looks++)
        {
            spiral.Record(Consider(PlaceAt(center, spiral.Next)));
            if (looks % SlopesPerStep == 0) yield return null;
        }
    }

    /// <returns>Its slope, in radians.</returns>
    private double Consider(Vec3 place)
    {
        var slope = lander.IsForbiddenSea(place) ? double.PositiveInfinity : lander.Terrain.Slope(place);
        if (slope < best.Slope) best = (place, slope);
        return slope;
    }

    private Vec3 PlaceAt(Vec3 center, (double Distance, double Bearing) offset) =>
        lander.Terrain.Toward(center, offset.Bearing, offset.Distance);

    private GuidanceFailure TooSteep(string fate, double limit) => new(
        FailureCause.Unreachable,
        Invariant($"The ground there slopes {best.Slope / Scalar.Degree:F0} degrees, ")
            + Invariant($"and the lander {fate} {limit / Scalar.Degree:F0}. It is still in orbit."),
        "Choose another place: ksp_moon_landing_plan finds a flat one.");
}
