using KspMcp.Core.Maths;
using KspMcp.Simulator.Vessels;

/// <summary>
/// Unity's world: left-handed with north along +y, turning with the planet low down, and with an origin that follows
/// the active vessel.
/// </summary>
public static class WorldAxes
{
    // Metres from the origin at which it jumps to the vessel.
    private const double FloatingOriginRange = 500;

    // m/s above which Krakensbane gives the vessel's velocity to the origin.
    private const double KrakensbaneSpeed = 750;

    private static Vector3d originAtStep;
    private static double cosine = 1;
    private static double sine;

    /// <summary>Seconds by which what is off rails has moved on since the last <c>FixedUpdate</c>.</summary>
    public static double Lead { get; set; }

    public static double StepLength { get; private set; }

    public static Vector3d OriginVelocity { get; private set; }

    /// <summary>From the centre of the active vessel's body.</summary>
    public static Vector3d Origin => originAtStep + OriginVelocity * Lead;

    public static void Update()
    {
        cosine = Math.Cos(Planetarium.WorldTurn * Math.PI / 180);
        sine = Math.Sin(Planetarium.WorldTurn * Math.PI / 180);
    }

    /// <summary>From the axes of the stars, which are right-handed with north along +z.</summary>
    public static Vector3d Of(Vec3 inertial) =>
        new(inertial.X * cosine + inertial.Y * sine, inertial.Z, inertial.Y * cosine - inertial.X * sine);

    public static Vec3 ToStars(Vector3d world) =>
        new(world.x * cosine - world.z * sine, world.x * sine + world.z * cosine, world.y);

    /// <summary>Over the ground at a place from the body's centre.</summary>
    public static Vector3d SurfaceVelocity(CelestialBody body, Vector3d place, Vector3d orbitalVelocity) =>
        orbitalVelocity - new Vector3d(-place.z, 0, place.x) * (2 * Math.PI / body.rotationPeriod);

    public static void Follow(SimVessel active, double step)
    {
        Lead = 0;
        StepLength = step;
        if (active is null) return;
        var dynamics = active.Dynamics;
        var isLow = dynamics.Altitude < Vessel.RotatingFrameBelow;
        var body = CelestialBody.Of(dynamics.Around.World);
        foreach (var each in FlightGlobals.Bodies) each.inverseRotation = isLow && ReferenceEquals(each, body);
        Update();
        var place = Of(dynamics.Body.Position);
        var velocity = Of(dynamics.Body.Velocity);
        if (isLow) velocity = SurfaceVelocity(body, place, velocity);
        originAtStep += OriginVelocity * step;
        if ((place - originAtStep).Length > FloatingOriginRange) originAtStep = place;
        OriginVelocity = velocity.Length > KrakensbaneSpeed ? velocity : default;
    }
}
