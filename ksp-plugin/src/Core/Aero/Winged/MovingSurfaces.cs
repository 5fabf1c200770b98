using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Aero.Winged;

/// <summary>
/// An estimate of where each control surface stands, and of all that it does there. A rudder also rolls a craft, and at
/// a high angle of attack the drag of an aileron yaws it as hard as the rudder can.
/// </summary>
public sealed class MovingSurfaces
{
    private readonly List<Surface> surfaces = [];
    private readonly double[] deflections;

    /// <param name="earlier">Those of the same craft with other fuel, which stay where they stand.</param>
    public MovingSurfaces(AircraftShape shape, MovingSurfaces? earlier = null)
    {
        Shape = shape;
        foreach (var part in shape.Parts)
        {
            if (part is not { Info.Wing: { } wing, SteeringSurface: { } info }) continue;
            var panel = new WingPanel(part, wing);
            var (lever, normal) = (panel.Position - shape.Center, part.Rotation * wing.Normal);
            double Share(Vec3 axis) => (shape.Control * UnityAxes.SwapAxial(axis)).Cross(lever).Unit.Dot(normal);
            var shares = new Vec3(Share(Vec3.UnitX), Share(Vec3.UnitY), Share(Vec3.UnitZ));
            surfaces.Add(new Surface(panel, info, lever, shares.Scale(part.Tweakables.SurfaceAxes)));
        }
        deflections = earlier?.deflections.Length == surfaces.Count ? earlier.deflections : new double[surfaces.Count];
    }

    public AircraftShape Shape { get; }

    /// <summary>Each moves towards the stick, as fast as it can.</summary>
    /// <param name="airflow">m/s through the air, on the vessel's axes.</param>
    /// <returns>kN·m in pitch, yaw and roll, beyond what they give at neutral.</returns>
    public Vec3 Follow(Vec3 stick, double seconds, Vec3 airflow, double density, double mach)
    {
        var velocity = Shape.Control * UnityAxes.Swap(airflow);
        var torque = Vec3.Zero;
        for (var i = 0; i < surfaces.Count; i++)
        {
            var (panel, info, lever, shares) = surfaces[i];
            var side = panel.MeetsAirFromBehind(velocity) ? -1 : 1;
            var wanted = side * Scalar.Clamp(shares.Dot(stick), -1, 1) * info.Range * Scalar.Degree;
            var travel = info.Speed * Scalar.Degree * seconds;
            deflections[i] += Scalar.Clamp(wanted - deflections[i], -travel, travel);
            torque += lever.Cross(panel.Deflected(deflections[i], velocity, density, mach)) * info.MovingFraction;
        }
        return UnityAxes.SwapAxial(Shape.Control.Inverse * torque);
    }

    /// <param name="Shares">Of its travel, for a full stick about each axis.</param>
    private sealed record Surface(WingPanel Panel, ControlSurfaceInfo Info, Vec3 Lever, Vec3 Shares);
}
