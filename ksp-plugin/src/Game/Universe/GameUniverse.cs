using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Game.Universe;

/// <summary>The game's clock and bodies. Each body is read once, when it is first asked for.</summary>
internal sealed class GameUniverse : IUniverse
{
    private readonly Dictionary<string, (Body Body, CelestialBody Source)> known = [];
    private IReadOnlyList<Body>? bodies;

    public double Ut
    {
        get
        {
            if (!HighLogic.LoadedSceneIsGame || HighLogic.CurrentGame is not { flightState: not null } game) return 0;
            // The planetarium's clock is not kept up in the editor.
            var hasClock = HighLogic.LoadedScene != GameScenes.EDITOR && Planetarium.fetch != null;
            return hasClock ? Planetarium.GetUniversalTime() : game.UniversalTime;
        }
    }

    public IReadOnlyList<Body> Bodies => bodies ??= FlightGlobals.Bodies.Select(BodyOf).ToList();
    public Body Home => BodyOf(FlightGlobals.GetHomeBody());

    public double TerrainHeight(Body body, double latitude, double longitude)
    {
        var source = known[body.Name].Source;
        if (source.pqsController == null) return 0;
        return source.pqsController.GetSurfaceHeight(source.GetRelSurfaceNVector(latitude, longitude)) - source.Radius;
    }

    /// <summary>Always the same object for the same body.</summary>
    public Body BodyOf(CelestialBody source)
    {
        if (known.TryGetValue(source.bodyName, out var entry)) return entry.Body;
        var body = Read(source);
        known[source.bodyName] = (body, source);
        return body;
    }

    private Body Read(CelestialBody source)
    {
        // The Sun names itself as its parent.
        var hasParent = source.referenceBody != null && source.referenceBody != source;
        var parent = hasParent ? BodyOf(source.referenceBody!) : null;
        var terrain = source.pqsController;
        return new Body
        {
            Name = source.bodyName,
            Mu = source.gravParameter,
            Radius = source.Radius,
            SphereOfInfluence = parent is null ? double.PositiveInfinity : source.sphereOfInfluence,
            RotationRate = source.rotates && source.rotationPeriod != 0 ? Scalar.Turn / source.rotationPeriod : 0,
            InitialRotation = source.initialRotation * Scalar.Degree,
            Parent = parent,
            Orbit = parent is null ? null : ConicOf(source.orbit, parent),
            Atmosphere = source.atmosphere ? new GameAtmosphere(source) : null,
            HasSurface = source.hasSolidSurface,
            HasOcean = source.ocean,
            HasOxygen = source.atmosphere && source.atmosphereContainsOxygen,
            HighestTerrain = terrain == null ? 0 : Math.Max(0, terrain.radiusMax - source.Radius),
            WarpAltitudes = source.timeWarpAltitudeLimits.Select(UnityValues.AsWritten).ToList(),
        };
    }

    // From the elements, which stay fixed while the orbit's vectors turn with the world.
    public static Conic ConicOf(Orbit orbit, Body parent) => Conic.FromElements(
        parent.Mu,
        orbit.semiMajorAxis,
        orbit.eccentricity,
        orbit.inclination * Scalar.Degree,
        orbit.LAN * Scalar.Degree,
        orbit.argumentOfPeriapsis * Scalar.Degree,
        orbit.meanAnomalyAtEpoch,
        orbit.epoch);
}
