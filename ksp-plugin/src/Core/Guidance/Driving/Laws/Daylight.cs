using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Driving.Laws;

public static class Daylight
{
    /// <summary>Seconds from noon to noon; a year, on a world that keeps one face to the Sun.</summary>
    public static double SolarDay(Body body)
    {
        var planet = body;
        while (planet.Parent is { Parent: not null } parent) planet = parent;
        var year = planet.Orbit?.Period ?? Scalar.Turn / body.RotationRate;
        return Math.Min(year, Scalar.Turn / Math.Abs(body.RotationRate - Scalar.Turn / year));
    }
}
