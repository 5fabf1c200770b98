using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>The top of the air, where drag can be measured and a vessel can still turn as it likes.</summary>
public static class ThinAir
{
    /// <summary>Pa of dynamic pressure at which it ends.</summary>
    public const double MostPressure = 400;

    // Levels of the air that are tried for that.
    private const int Levels = 200;

    /// <summary>Seconds that an entry spends in it, as if it had no drag; zero if it gets no deeper.</summary>
    public static double Duration(Body body, Conic entry)
    {
        var air = body.Atmosphere!;
        var top = body.Radius + air.Depth;
        var speedSquared = 2 * (entry.Energy + body.Mu / top);
        var end = Enumerable.Range(0, Levels)
            .Select(level => air.Depth * level / Levels)
            .LastOrDefault(altitude => air.Density(altitude) * speedSquared / 2 > MostPressure);
        var toTop = entry.Position.Length > top ? entry.TimeToRadius(top, rising: false) : 0;
        var seconds = entry.TimeToRadius(body.Radius + end, rising: false) - toTop;
        return Scalar.IsFinite(seconds) && entry.Position.Length > body.Radius + end ? seconds : 0;
    }
}
