using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Hosting;

public readonly record struct ResourceTotal(string Name, double Amount, double Capacity);

/// <summary>A joint that gave way under load, and when.</summary>
public sealed record JointBreak(string PartId, string ParentId, double Ut);

/// <param name="Thrust">kN now.</param>
/// <param name="FullThrust">kN here at full throttle, within its thrust limit, if it were lit and fed.</param>
/// <param name="Direction">
/// Its push with the gimbal centred, on the vessel's axes; shorter than 1 where nozzles are splayed.
/// </param>
public readonly record struct EngineState(
    string PartId,
    int Stage,
    bool Ignited,
    bool Flameout,
    bool ThrottleLocked,
    double Thrust,
    double FullThrust,
    double Isp,
    Vec3 Direction);

/// <summary>
/// What the game shows of a vessel at one instant. Positions and velocities are of the centre of mass, in the body's
/// inertial frame. The vessel's own axes are its controlling part's: x right, y belly, z nose, so that pitch, yaw and
/// roll are about x, y and z.
/// </summary>
public sealed class VesselState
{
    // Radians from a pole within which east is taken to be +y.
    private const double AtThePole = 1e-9;

    public double Ut { get; set; }

    /// <summary>Game seconds in this physics step: more than 0.02 in warp.</summary>
    public double StepLength { get; set; }

    public Body Body { get; set; } = null!;
    public Situation Situation { get; set; }

    /// <summary>On rails, where it cannot be steered.</summary>
    public bool Packed { get; set; }

    /// <summary>It has a pilot, or a probe core with charge.</summary>
    public bool Commandable { get; set; }

    public Signal Signal { get; set; } = Signal.Perfect;

    /// <summary>Core's own: the time by which any warp must be over, as another mission is due.</summary>
    public double WarpLimit { get; set; } = double.PositiveInfinity;

    public Vec3 Position { get; set; }
    public Vec3 Velocity { get; set; }

    /// <summary>From the vessel's axes to the inertial frame.</summary>
    public Quat Attitude { get; set; } = Quat.Identity;

    /// <summary>rad/s on the vessel's axes.</summary>
    public Vec3 AngularVelocity { get; set; }

    public double Mass { get; set; }

    /// <summary>t·m² about the vessel's axes; may be zero while packed.</summary>
    public Vec3 Inertia { get; set; }

    /// <summary>kN·m at full stick, as the host reports it: wheels, and RCS while it is on.</summary>
    public Vec3 SteadyTorque { get; set; }

    /// <summary>kN·m at full stick and the present thrust.</summary>
    public Vec3 GimbalTorque { get; set; }

    /// <summary>kN·m at full stick in the present airflow.</summary>
    public Vec3 SurfaceTorque { get; set; }

    /// <summary>Of the ground below, negative under the sea.</summary>
    public double TerrainAltitude { get; set; }

    /// <summary>From the vessel's lowest point to the ground or the sea.</summary>
    public double HeightAboveGround { get; set; }

    /// <summary>kPa.</summary>
    public double StaticPressure { get; set; }

    /// <summary>kg/m³.</summary>
    public double AirDensity { get; set; }

    public double Mach { get; set; }

    /// <summary>The stage that fired last; on the pad, one above the first to fire.</summary>
    public int Stage { get; set; }

    public double Throttle { get; set; }

    /// <summary>
    /// The part that is nearest to burning through, and its temperature over its limit. It may be a second old.
    /// </summary>
    public (string PartId, double Fraction)? Hottest { get; set; }

    public int PartCount { get; set; }

    /// <summary>The last of its joints that broke; null if none has, or the host cannot tell.</summary>
    public JointBreak? LastBreak { get; set; }

    /// <summary>Every engine aboard, lit or not; of an engine with two modes, the one selected.</summary>
    public List<EngineState> Engines { get; private set; } = [];

    public double Altitude => Position.Length - Body.Radius;
    public Vec3 Up => Position.Unit;
    public Vec3 East => Vec3.UnitZ.Cross(Up) is { Length: > AtThePole } east ? east.Unit : Vec3.UnitY;
    public Vec3 North => Up.Cross(East);
    public Vec3 Nose => Attitude * Vec3.UnitZ;
    public Vec3 SurfaceVelocity => Velocity - Body.SurfaceVelocityAt(Position);
    public double VerticalSpeed => Velocity.Dot(Up);

    /// <summary>Pa.</summary>
    public double DynamicPressure => 0.5 * AirDensity * SurfaceVelocity.LengthSquared;

    public Vec3 Torque => SteadyTorque + GimbalTorque + SurfaceTorque;
    public Conic Orbit => new(Body.Mu, Position, Velocity, Ut);
    public bool IsOnGround => Situation is Situation.Prelaunch or Situation.Landed or Situation.Splashed;

    /// <summary>One that later readings leave as it is.</summary>
    public VesselState Copy()
    {
        var copy = (VesselState)MemberwiseClone();
        copy.Engines = new List<EngineState>(Engines);
        return copy;
    }
}
