using KspMcp.Core.Json;
using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Stock;

/// <param name="Pressure">kPa.</param>
/// <param name="Density">kg/m³.</param>
/// <param name="Temperature">K.</param>
public readonly record struct Air(
    double Pressure, double Density, double SpeedOfSound, double Temperature, bool HasOxygen);

/// <summary>The game's air: pressure by altitude alone, and temperature also by latitude and the time of day.</summary>
public sealed class StockAtmosphere : IAir
{
    // J/(mol·K).
    private const double GasConstant = 8.31447;
    private const double PascalsPerKilopascal = 1000;

    // Core's typical air is midway between day and night.
    private const double MeanDaylight = 0.5;

    private readonly Curve pressure, temperature, sunByAltitude, biasByLatitude, sunByLatitude;
    private readonly double specificGasConstant, adiabaticIndex;
    private readonly bool hasOxygen;

    internal StockAtmosphere(JsonFields row)
    {
        Depth = row.Figure("depth_m");
        hasOxygen = row.Is("oxygen");
        specificGasConstant = GasConstant / row.Figure("molar_mass_kg_mol");
        adiabaticIndex = row.Figure("adiabatic_index");
        pressure = row.RequiredCurve("pressure_curve");
        temperature = row.RequiredCurve("temperature_curve");
        sunByAltitude = row.RequiredCurve("temperature_sun_mult_curve");
        biasByLatitude = row.RequiredCurve("temperature_latitude_bias_curve");
        sunByLatitude = row.RequiredCurve("temperature_latitude_sun_mult_curve");
    }

    public double Depth { get; }

    public double Pressure(double altitude) => altitude < Depth ? Math.Max(0, pressure.At(altitude)) : 0;
    public double Density(double altitude, double latitude = 0) => At(altitude, latitude, MeanDaylight).Density;
    public double SpeedOfSound(double altitude) => At(altitude, 0, MeanDaylight).SpeedOfSound;

    public Air At(double altitude, double latitude, double daylight)
    {
        var fromEquator = Math.Abs(latitude);
        var warmth = biasByLatitude.At(fromEquator) + sunByLatitude.At(fromEquator) * daylight;
        var kelvin = temperature.At(altitude) + sunByAltitude.At(altitude) * warmth;
        var kilopascals = Pressure(altitude);
        // An ideal gas.
        var density = PascalsPerKilopascal * kilopascals / (specificGasConstant * kelvin);
        var speedOfSound = Math.Sqrt(adiabaticIndex * specificGasConstant * kelvin);
        return new Air(kilopascals, density, speedOfSound, kelvin, hasOxygen);
    }
}
