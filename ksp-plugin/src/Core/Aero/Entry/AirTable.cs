using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Aero.Entry;

/// <summary>A body's air, read from the host once, so that a forecast may run on any thread.</summary>
public sealed class AirTable
{
    private const int Layers = 140;

    // kg/m³ that stand for none, since the table holds logarithms.
    private const double Vacuum = 1e-12;

    private readonly double[] logDensities, soundSpeeds;

    /// <param name="latitude">Degrees.</param>
    public AirTable(Body body, double latitude = 0)
    {
        var air = body.Atmosphere!;
        Body = body;
        Depth = air.Depth;
        var altitudes = Enumerable.Range(0, Layers + 1).Select(level => Depth * level / Layers).ToList();
        logDensities = [.. altitudes.Select(altitude => Math.Log(Math.Max(Vacuum, air.Density(altitude, latitude))))];
        soundSpeeds = [.. altitudes.Select(altitude => air.SpeedOfSound(Math.Min(altitude, Depth - 1)))];
    }

    public Body Body { get; }
    public double Depth { get; }

    /// <summary>Metres from the centre.</summary>
    public double Top => Body.Radius + Depth;

    /// <returns>kg/m³, and the speed of sound in m/s.</returns>
    public (double Density, double SoundSpeed) At(double radius)
    {
        var level = Scalar.Clamp((radius - Body.Radius) / Depth, 0, 1) * Layers;
        var below = Math.Min(Layers - 1, (int)level);
        var share = level - below;
        return (
            Math.Exp(Scalar.Lerp(logDensities[below], logDensities[below + 1], share)),
            Scalar.Lerp(soundSpeeds[below], soundSpeeds[below + 1], share));
    }
}
