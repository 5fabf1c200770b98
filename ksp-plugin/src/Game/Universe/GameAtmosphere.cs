using KspMcp.Core.Orbits;

namespace KspMcp.Game.Universe;

/// <summary>A body's typical air: that midway between day and night.</summary>
internal sealed class GameAtmosphere(CelestialBody body) : IAtmosphere
{
    private const double MeanDaylight = 0.5;

    // kPa. The speed of sound depends on temperature alone, and the true pressure gives 0 / 0 at the top of the air.
    private const double AnyPressure = 1;

    public double Depth => body.atmosphereDepth;

    public double Pressure(double altitude) => altitude < Depth ? Math.Max(0, body.GetPressure(altitude)) : 0;

    public double Density(double altitude, double latitude = 0) =>
        altitude < Depth ? body.GetDensity(Pressure(altitude), Temperature(altitude, Math.Abs(latitude))) : 0;

    public double SpeedOfSound(double altitude)
    {
        var withinAir = Math.Min(altitude, Depth - 1);
        return body.GetSpeedOfSound(AnyPressure, body.GetDensity(AnyPressure, Temperature(withinAir, 0)));
    }

    private double Temperature(double altitude, double fromEquator)
    {
        var sunWarmth = body.latitudeTemperatureBiasCurve.Evaluate((float)fromEquator)
            + body.latitudeTemperatureSunMultCurve.Evaluate((float)fromEquator) * MeanDaylight;
        var share = body.atmosphereTemperatureSunMultCurve.Evaluate((float)altitude);
        return body.GetTemperature(altitude) + share * sunWarmth;
    }
}
