using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Core.Structure;
using KspMcp.Simulator.Physics;
using KspMcp.Simulator.Structure;

namespace KspMcp.Simulator.Devices;

/// <summary>
/// What the devices of one vessel are given in a step, and what they add up to. Vectors are in the craft's space.
/// </summary>
public sealed class VesselSystems
{
    private readonly Vec3[] turnAxes = new Vec3[3];

    /// <summary>Seconds. It is 0 when the devices are only to bring their readings up to date.</summary>
    public double Step { get; set; }
    public double Throttle { get; set; }
    public Stick Stick { get; set; }
    public bool RcsOn { get; set; }
    public Surroundings Around { get; set; } = null!;
    public RigidBody Body { get; set; } = null!;
    public Hull Hull { get; set; } = null!;
    public FuelSupply Charge { get; set; } = null!;
    public Scatter Scatter { get; set; } = null!;
    public Func<CraftPart, IEnumerable<Kerbal>> CrewIn { get; set; } = _ => [];

    /// <summary>Through the air.</summary>
    public Vec3 Airspeed { get; set; }

    public double Mach { get; set; }
    public double HeightAboveGround { get; set; }
    public bool IsOnGround { get; set; }

    /// <summary>It is too far from the active vessel for the game to run its parts.</summary>
    public bool IsUnloaded { get; set; }

    public bool HasIntake { get; set; }

    /// <summary>Tonnes a second that the intakes take in, and no jet has yet burnt.</summary>
    public double IntakeAir { get; set; }

    /// <summary>How the controlling part is turned.</summary>
    public Quat Control { get; private set; }

    public Vec3 Force { get; private set; }
    public Vec3 Torque { get; private set; }

    /// <summary>What makes up that force and that torque, part by part.</summary>
    public List<PartLoad> Loads { get; } = [];

    public bool IsCommandable { get; set; }

    /// <summary>A wheel's motor pushes, or its brake lets go, so the vessel cannot stay at rest.</summary>
    public bool WheelsStir { get; set; }

    /// <summary>Charge that found no room. In a long step of warp it makes good what is used.</summary>
    public double Surplus { get; set; }

    /// <summary>kN·m at full stick, in pitch, yaw and roll, as are the next three.</summary>
    public Vec3 WheelTorque { get; set; }

    public Vec3 RcsTorque { get; set; }
    public Vec3 GimbalTorque { get; set; }
    public Vec3 SurfaceTorque { get; set; }

    public void ControlFrom(Quat rotation)
    {
        Control = rotation;
        turnAxes[0] = ToTorque(Vec3.UnitX);
        turnAxes[1] = ToTorque(Vec3.UnitY);
        turnAxes[2] = ToTorque(Vec3.UnitZ);
    }

    /// <summary>The axis of a positive pitch (0), yaw (1) or roll (2).</summary>
    public Vec3 TurnAxis(int axis) => turnAxes[axis];

    public Vec3 ToTorque(Vec3 pitchYawRoll) => Control * UnityAxes.SwapAxial(pitchYawRoll);
    public Vec3 ToPitchYawRoll(Vec3 torque) => UnityAxes.SwapAxial(Control.Inverse * torque);
    public Vec3 Lever(Vec3 point) => point - Body.Masses.Center;

    /// <summary>The cosines between a push and the ways that its point moves in a pitch, a yaw and a roll.</summary>
    public Vec3 TurnShares(Vec3 direction, Vec3 lever) => new(
        direction.Dot(turnAxes[0].Cross(lever).Unit),
        direction.Dot(turnAxes[1].Cross(lever).Unit),
        direction.Dot(turnAxes[2].Cross(lever).Unit));

    public void Push(CraftPart part, Vec3 force, Vec3 point)
    {
        Force += force;
        Torque += Lever(point).Cross(force);
        Loads.Add(PartLoad.Push(part, force, point));
    }

    public void Turn(CraftPart part, Vec3 torque)
    {
        Torque += torque;
        Loads.Add(new PartLoad(part, new Wrench(Vec3.Zero, torque), part.Position));
    }

    public void Clear()
    {
        Force = Vec3.Zero;
        Torque = Vec3.Zero;
        Loads.Clear();
        WheelTorque = Vec3.Zero;
        RcsTorque = Vec3.Zero;
        GimbalTorque = Vec3.Zero;
        SurfaceTorque = Vec3.Zero;
        IntakeAir = 0;
        IsCommandable = false;
        WheelsStir = false;
    }
}
