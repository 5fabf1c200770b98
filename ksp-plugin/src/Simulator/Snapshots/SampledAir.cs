using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Snapshots;

/// <summary>Air that is not the stock game's.</summary>
/// <param name="samples">Pressure, density and the speed of sound, at even steps of altitude.</param>
internal sealed class SampledAir(double depth, IReadOnlyList<Vec3> samples, bool hasOxygen) : IAir
{
    private enum Figure { Pressure, Density, SpeedOfSound }

    public double Depth => depth;

    public double Pressure(double altitude) => altitude < depth ? Sample(altitude, Figure.Pressure) : 0;

    public double Density(double altitude, double latitude = 0) =>
        altitude < depth ? Sample(altitude, Figure.Density) : 0;

    public double SpeedOfSound(double altitude) => Sample(altitude, Figure.SpeedOfSound);

    public Air At(double altitude, double latitude, double daylight) =>
        new(Pressure(altitude), Density(altitude), SpeedOfSound(altitude), Temperature: 0, hasOxygen);

    // Air thins by a ratio, so it is the logarithm that runs straight between samples.
    private double Sample(double altitude, Figure figure)
    {
        var place = Scalar.Clamp(altitude / depth * samples.Count, 0, samples.Count - 1);
        var below = Math.Min((int)place, samples.Count - 2);
        var low = samples[below][(int)figure];
        var high = samples[below + 1][(int)figure];
        return low > 0 ? low * Math.Pow(high / low, place - below) : 0;
    }
}
