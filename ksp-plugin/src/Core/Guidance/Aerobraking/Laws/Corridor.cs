using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aerobraking.Laws;

/// <summary>What is known of a vessel's drag and heat, against their estimates.</summary>
/// <param name="HeatLimit">The share of its limit that a part may be forecast to reach.</param>
public readonly record struct AirDoubt(double LeastDrag, double MostDrag, double HeatLimit)
{
    // The share by which one pass may differ from the one before.
    private const double PassToPass = 0.05;

    /// <summary>Before any pass: the drag may be off by 15%, and the day's air by some more.</summary>
    public static AirDoubt Unmeasured => new(0.8, 1.25, HeatLimit: 0.95);

    public double UsualDrag => Math.Sqrt(LeastDrag * MostDrag);

    public AirDoubt WithDrag(double scale) =>
        this with { LeastDrag = (1 - PassToPass) * scale, MostDrag = (1 + PassToPass) * scale };
}

/// <summary>One pass through the air.</summary>
/// <param name="Entry">Held by its state just after the burn that aims it.</param>
/// <param name="Exit">With the usual drag.</param>
/// <param name="Hottest">The part that comes nearest to its limit.</param>
public sealed record Pass(EntryShape Shape, Conic Entry, Conic Exit, Skin Hottest)
{
    /// <summary>m/s that it takes off the speed at the periapsis.</summary>
    public double Gain => SpeedAt(Entry, Entry.Periapsis) - SpeedAt(Exit, Entry.Periapsis);

    public static double SpeedAt(Conic orbit, double radius) => Math.Sqrt(2 * (orbit.Energy + orbit.Mu / radius));
}

/// <summary>
/// Finds the deepest pass that a vessel can bear, by bisection on its periapsis: one that burns nothing, does not turn
/// it round, and with the most drag that it may have still leaves it in orbit. It tries each end of the vessel first.
/// </summary>
/// <param name="floor">Metres from the centre under which no pass may leave the apoapsis.</param>
public sealed class Corridor(IReadOnlyList<EntryShape> shapes, AirTable air, double floor, AirDoubt doubt)
{
    // Halvings of the depth of the air, which leave under 100 m of it.
    private const int Bisections = 10;

    // Nose first it cannot burn in the air, so that must take off this many times as much to be chosen.
    private const double WorthTurning = 1.2;

    /// <summary>Yields the best so far after each trial, so that no frame need pay for all. Null is none.</summary>
    /// <param name="at">The orbit, at the place of the burn that is to aim it.</param>
    public IEnumerable<Pass?> Search(Conic at)
    {
        Pass? best = null;
        foreach (var shape in shapes)
        {
            var (low, high) = (air.Body.Radius + air.Body.HighestTerrain, air.Top);
            for (var i = 0; i < Bisections; i++)
            {
                var periapsis = (low + high) / 2;
                var pass = Bearable(shape, EntryTargeting.Aimed(at, periapsis));
                if (pass is null) low = periapsis;
                else high = periapsis;
                if (pass is not null && (best is null || Worth(pass) > Worth(best))) best = pass;
                yield return best;
            }
        }
    }

    /// <summary>Null if the vessel might not bear it.</summary>
    public Pass? Bearable(EntryShape shape, Conic entry)
    {
        var slowest = new AirPasses(shape, air, doubt.MostDrag) { FollowsHeat = false };
        if (slowest.Fly(entry) is not { } lowest || lowest.Apoapsis < floor) return null;
        if (slowest.PeakPressure * doubt.MostDrag > shape.SteadyPressure) return null;
        var fastest = new AirPasses(shape, air, doubt.LeastDrag);
        fastest.Fly(entry);
        if (fastest.Hottest.Heat >= doubt.HeatLimit) return null;
        var usual = new AirPasses(shape, air, doubt.UsualDrag) { FollowsHeat = false }.Fly(entry);
        return usual is { } exit ? new Pass(shape, entry, exit, fastest.Hottest) : null;
    }

    private static double Worth(Pass pass) => pass.Gain / (pass.Shape.IsNoseFirst ? WorthTurning : 1);
}
