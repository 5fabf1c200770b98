using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>The deorbit burn into air: how deep to aim, and the velocity that gets there.</summary>
public static class EntryTargeting
{
    // Pa that orbital speed would meet at the periapsis: a faster vessel stays higher, where it is cooler.
    private const double AimedPressure = 14_000;

    // kg/m³ at the periapsis that bring a vessel down from a low orbit in one pass.
    private const double EnoughAir = 1e-4;

    // Levels of the air that are tried as the periapsis.
    private const int Levels = 100;

    /// <summary>Whether an orbit comes down with no further burn.</summary>
    public static bool ComesDown(Body body, Conic orbit)
    {
        var air = body.Atmosphere!;
        var periapsis = orbit.Periapsis - body.Radius;
        return periapsis < 0 || (periapsis < air.Depth && air.Density(periapsis) > EnoughAir);
    }

    /// <summary>Metres from the centre; the surface where no air is thick enough.</summary>
    public static double Periapsis(Body body)
    {
        var air = body.Atmosphere!;
        var speedSquared = body.Mu / body.Radius;
        var altitudes = Enumerable.Range(0, Levels).Select(level => air.Depth * level / Levels);
        var highest = altitudes.LastOrDefault(altitude => air.Density(altitude) * speedSquared / 2 > AimedPressure);
        return body.Radius + highest;
    }

    /// <summary>
    /// The orbit after the burn. It keeps its climb, and slows to the horizontal speed at which energy and angular
    /// momentum put the periapsis at a radius. It never speeds up.
    /// </summary>
    /// <param name="heading">The horizontal part of this is the new direction of flight.</param>
    public static Conic Deorbit(Conic at, double periapsis, Vec3 heading) =>
        WithSpeed(at, heading, Math.Min(at.Velocity.Across(at.Position.Unit).Length, SpeedFor(at, periapsis)));

    /// <summary>The same in its own plane, where it may also speed up.</summary>
    public static Conic Aimed(Conic at, double periapsis) => WithSpeed(at, at.Velocity, SpeedFor(at, periapsis));

    private static Conic WithSpeed(Conic at, Vec3 heading, double speed)
    {
        var up = at.Position.Unit;
        return new Conic(at.Mu, at.Position, up * at.Velocity.Dot(up) + heading.Across(up).Unit * speed, at.Epoch);
    }

    private static double SpeedFor(Conic at, double periapsis)
    {
        var radius = at.Position.Length;
        var climb = at.Velocity.Dot(at.Position.Unit);
        // The horizontal speed grows by r / rₚ on the way down, and its square by the climb's and by the fall.
        var gainSquared = climb * climb + 2 * at.Mu * (1 / periapsis - 1 / radius);
        return Math.Sqrt(gainSquared / (radius * radius / (periapsis * periapsis) - 1));
    }
}
