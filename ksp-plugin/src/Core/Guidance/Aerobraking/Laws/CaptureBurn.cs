using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aerobraking.Laws;

/// <summary>The burn against its motion that keeps an arriving vessel from leaving again.</summary>
public static class CaptureBurn
{
    // The burn is flown in steps of this share of its impulse, and given up as hopeless at twice that impulse.
    private const int Slices = 40;

    /// <summary>m/s that bring the apoapsis down to a radius at once; zero if it is there.</summary>
    public static double Impulse(Conic at, double apoapsis)
    {
        var (radius, speed) = (at.Position.Length, at.Velocity.Length);
        if (at.Apoapsis <= apoapsis) return 0;
        if (radius >= apoapsis) return speed;
        return speed - Apsides.SpeedFor(at.Mu, radius, apoapsis, at.Momentum.Length / (radius * speed));
    }

    /// <summary>The same for a burn that begins there, at so many m/s². Infinite for one that is too weak.</summary>
    public static double From(Conic at, double apoapsis, double acceleration)
    {
        var slice = Impulse(at, apoapsis) / Slices;
        var halfStep = slice / acceleration / 2;
        for (var i = 0; i < 2 * Slices; i++)
        {
            var left = Impulse(at, apoapsis);
            if (left <= slice) return i * slice + left;
            var middle = at.At(at.Epoch + halfStep);
            at = middle.After(middle.Velocity.Unit * -slice).At(middle.Epoch + halfStep);
        }
        return double.PositiveInfinity;
    }

    /// <summary>The same for one that has its middle at the periapsis.</summary>
    public static double AboutPeriapsis(Conic orbit, double apoapsis, double acceleration)
    {
        var periapsis = orbit.At(orbit.Epoch + orbit.TimeToPeriapsis);
        var halfBurn = Impulse(periapsis, apoapsis) / acceleration / 2;
        return From(orbit.At(periapsis.Epoch - halfBurn), apoapsis, acceleration);
    }
}
