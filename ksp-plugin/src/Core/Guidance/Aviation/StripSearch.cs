using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>Finds ground that is dry, level and smooth for long enough, from the heights that the game gives.</summary>
public sealed class StripSearch(Aircraft aircraft, double length)
{
    // The most gradient along it and across it, and the metres by which it may bulge or sag.
    private const double MostGradient = 0.03, MostCrossGradient = 0.06, MostBulge = 2.5;

    // Heights that are read along it, and the metres to each side at which two more are.
    private const int Samples = 10;
    private const double Shoulder = 25;

    // Directions that are tried at each place, over half a turn.
    private const int Bearings = 6;

    // Metres between the nearest places that are tried. They thin out with distance, by this power of their number.
    private const double Spacing = 250, Thinning = 0.65;

    // Radians between one place and the next, which spread them as evenly as a sunflower's seeds.
    private static readonly double GoldenAngle = Math.PI * (3 - Math.Sqrt(5));

    private Terrain Terrain => aircraft.Terrain;
    private VesselState State => aircraft.State;

    /// <summary>The nearest first. It yields null after every few heights, so that no frame pays for many.</summary>
    public IEnumerable<Strip?> Around(Vec3 middle, double radius)
    {
        for (var i = 0; Spacing * Math.Pow(i, Thinning) <= radius; i++)
        {
            var place = Terrain.Toward(middle, i * GoldenAngle, Spacing * Math.Pow(i, Thinning));
            var isLikely = !Terrain.IsSea(place) && Math.Tan(Terrain.Slope(place)) <= MostCrossGradient;
            for (var bearing = 0; isLikely && bearing < Bearings; bearing++)
            {
                var angle = Math.PI * bearing / Bearings;
                var start = Terrain.Toward(place, angle, -length / 2);
                yield return Between(start, Terrain.Toward(place, angle, length / 2));
            }
            yield return null;
        }
    }

    /// <summary>From where it stands, as nearly straight ahead as there is one.</summary>
    public Strip? FromHere()
    {
        var turns = Enumerable.Range(1 - Bearings, 2 * Bearings).OrderBy(Math.Abs);
        var ways = turns.Select(turn => Quat.AxisAngle(State.Up, Math.PI * turn / Bearings) * State.Nose);
        var ends = ways.Select(way => Terrain.Under(Terrain.Along(State.Up, way, length), State.Ut));
        return ends.Select(end => Between(aircraft.Place, end)).FirstOrDefault(strip => strip is not null);
    }

    private double Height(Vec3 place) => Terrain.Radius(place) - State.Body.Radius;

    private Strip? Between(Vec3 start, Vec3 end)
    {
        var (first, last) = (Height(start), Height(end));
        if (Math.Abs(last - first) > MostGradient * length) return null;
        var strip = new Strip(State.Body, start, end, first, IsRunway: false);
        for (var i = 0; i <= Samples; i++)
        {
            var share = (double)i / Samples;
            var height = Height(strip.PlaceAt(length * share));
            var isWet = State.Body.HasOcean && height <= 0;
            if (isWet || Math.Abs(height - Scalar.Lerp(first, last, share)) > MostBulge) return null;
        }
        double Beside(double metres) => Height(Terrain.Along(strip.PlaceAt(length / 2), start.Cross(end), metres));
        return Math.Abs(Beside(Shoulder) - Beside(-Shoulder)) <= MostCrossGradient * 2 * Shoulder ? strip : null;
    }
}
