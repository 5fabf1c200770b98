using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Analysis;

/// <summary>
/// A body at sea level, as plain figures: a body's air asks the game, which only the main thread may do.
/// </summary>
/// <param name="Pressure">kPa.</param>
/// <param name="Density">kg/m³.</param>
public sealed record SeaLevel(string Name, double Gravity, double Pressure, double Density)
{
    // Metres between the layers, and how many there are: no wing holds a craft up above the last.
    private const double LayerStep = 1000;
    private const int LayerCount = 31;

    /// <summary>Its air from the sea upward; empty if it has none.</summary>
    public IReadOnlyList<LocalAir> Layers { get; private init; } = [];

    /// <summary>Null if it has no air.</summary>
    public AirColumn? Sky { get; private init; }

    public static SeaLevel Of(Body body) =>
        new(body.Name, body.SurfaceGravity, body.Atmosphere?.Pressure(0) ?? 0, body.Atmosphere?.Density(0) ?? 0)
        {
            Sky = body.Atmosphere is null ? null : new AirColumn(body),
            Layers =
            [
                .. Enumerable.Range(0, body.Atmosphere is null ? 0 : LayerCount)
                    .Select(layer => LocalAir.Of(body, layer * LayerStep)),
            ],
        };
}
