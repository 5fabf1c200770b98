using KspMcp.Core.Orbits;

namespace KspMcp.Core.Aero.Winged;

/// <summary>The air and the gravity at one height.</summary>
/// <param name="Pressure">kPa.</param>
/// <param name="Density">kg/m³.</param>
public readonly record struct LocalAir(
    double Altitude, double Pressure, double Density, double SoundSpeed, double Gravity, bool HasOxygen)
{
    /// <summary>As it typically is. The body has air, and only the main thread may ask about it.</summary>
    public static LocalAir Of(Body body, double altitude)
    {
        var air = body.Atmosphere!;
        var inside = Math.Min(altitude, air.Depth - 1);
        var gravity = body.Mu / Math.Pow(body.Radius + altitude, 2);
        return new LocalAir(
            altitude, air.Pressure(inside), air.Density(inside), air.SpeedOfSound(inside), gravity, body.HasOxygen);
    }

    /// <summary>Pa.</summary>
    public double DynamicPressure(double speed) => Density * speed * speed / 2;

    public double SpeedAt(double dynamicPressure) => Math.Sqrt(2 * dynamicPressure / Density);
}
