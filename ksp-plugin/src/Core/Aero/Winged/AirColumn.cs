using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Aero.Winged;

/// <summary>A body's air from the sea to space, read from the host once, so that any thread may use it.</summary>
public sealed class AirColumn
{
    private const int Layers = 70;

    // A pressure or a density that stands for none, since logarithms are taken.
    private const double Vacuum = 1e-12;

    private readonly LocalAir[] layers;

    public AirColumn(Body body)
    {
        Body = body;
        Depth = body.Atmosphere!.Depth;
        layers = [.. Enumerable.Range(0, Layers + 1).Select(layer => LocalAir.Of(body, Depth * layer / Layers))];
    }

    public Body Body { get; }
    public double Depth { get; }

    /// <summary>m/s at which the air moves east over the equator.</summary>
    public double Wind => Body.RotationRate * Body.Radius;

    public LocalAir At(double altitude)
    {
        var level = Scalar.Clamp(altitude / Depth, 0, 1) * Layers;
        var index = Math.Min(Layers - 1, (int)level);
        var (below, above) = (layers[index], layers[index + 1]);
        double Thinned(double low, double high) => low * Math.Pow((high + Vacuum) / (low + Vacuum), level - index);
        return below with
        {
            Altitude = altitude,
            Pressure = Thinned(below.Pressure, above.Pressure),
            Density = Thinned(below.Density, above.Density),
            SoundSpeed = Scalar.Lerp(below.SoundSpeed, above.SoundSpeed, level - index),
            Gravity = Body.Mu / Math.Pow(Body.Radius + altitude, 2),
        };
    }
}
