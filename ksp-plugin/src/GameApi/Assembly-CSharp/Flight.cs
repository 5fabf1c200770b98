using UnityEngine;

public class Vessel : MonoBehaviour, ITargetable
{
    public enum Situations
    {
        LANDED = 1,
        SPLASHED = 2,
        PRELAUNCH = 4,
        FLYING = 8,
        SUB_ORBITAL = 16,
        ORBITING = 32,
        ESCAPING = 64,
    }

    public enum State { DEAD = 2 }

    public enum ControlLevel { NONE = 0, PARTIAL_UNMANNED = 1, PARTIAL_MANNED = 2, FULL = 3 }

    public Guid id;
    public string vesselName, landedAt;
    public List<Part> parts;
    public Part rootPart;
    public State state;
    public Situations situation;
    public VesselType vesselType;
    public ProtoVessel protoVessel;
    public PatchedConicSolver patchedConicSolver;
    public KerbalEVA evaController;
    public double launchTime;
    public bool packed, loaded;
    public int currentStage;
    public FlightCtrlState ctrlState;
    public FlightInputCallback OnFlyByWire;
    public Vector3d CoMD, obt_velocity, rb_velocityD;
    public Vector3 MOI, angularVelocity, localCoM;
    public double totalMass, latitude, longitude, altitude, mach, staticPressurekPa, atmDensity;
    public float heightFromTerrain;
    public extern Transform ReferenceTransform { get; }
    public extern CelestialBody mainBody { get; }
    public extern Orbit orbit { get; }
    public extern bool IsRecoverable { get; }
    public extern bool IsControllable { get; }
    public extern ControlLevel CurrentControlLevel { get; }
    public extern CommNet.CommNetVessel Connection { get; }
    public extern VesselAutopilot Autopilot { get; }
    public extern ActionGroupList ActionGroups { get; }
    public static extern void CrewWasModified(Vessel vessel);
    public static extern string GetLandedAtString(string landedAt);
    public extern Part GetReferenceTransformPart();
    public extern void SpawnCrew();
    public extern void DespawnCrew();
    extern Vessel ITargetable.GetVessel();
    public extern List<ProtoCrewMember> GetVesselCrew();
    public extern void Die();
    public extern void GetConnectedResourceTotals(int id, out double amount, out double maxAmount, bool pulling = true);
}

public delegate void FlightInputCallback(FlightCtrlState st);

public class FlightCtrlState
{
    public float mainThrottle, pitch, yaw, roll, X, Y, Z;
    public float wheelThrottle, wheelSteer;
}

public class FlightInputHandler : MonoBehaviour
{
    public static FlightCtrlState state;
}

[Flags]
public enum KSPActionGroup
{
    Stage = 1, Gear = 2, Light = 4, RCS = 8, SAS = 16, Brakes = 32, Abort = 64,
    Custom01 = 128, Custom02 = 256, Custom03 = 512, Custom04 = 1024, Custom05 = 2048,
    Custom06 = 4096, Custom07 = 8192, Custom08 = 16384, Custom09 = 32768, Custom10 = 65536,
}

public enum KSPActionType { Activate = 0, Deactivate = 1 }

public class ActionGroupList
{
    public extern bool this[KSPActionGroup group] { get; }
    public extern void SetGroup(KSPActionGroup group, bool active);
    public extern void ToggleGroup(KSPActionGroup group);
}

public class VesselAutopilot
{
    public enum AutopilotMode
    {
        StabilityAssist = 0,
        Prograde = 1,
        Retrograde = 2,
        Normal = 3,
        Antinormal = 4,
        RadialIn = 5,
        RadialOut = 6,
        Target = 7,
        AntiTarget = 8,
        Maneuver = 9,
    }

    public extern AutopilotMode Mode { get; }
    public extern bool CanSetMode(AutopilotMode mode);
    public extern bool Enable(AutopilotMode mode);
}

public class TimeWarp : MonoBehaviour
{
    public enum Modes { HIGH = 0, LOW = 1 }

    public static TimeWarp fetch;
    public Modes Mode;
    public float[] warpRates, physicsWarpRates;
    public static extern float CurrentRate { get; }
    public static extern int CurrentRateIndex { get; }
    public static extern float fixedDeltaTime { get; }
    public static extern void SetRate(int rate_index, bool instant, bool postScreenMessage = true);
    public extern bool CancelAutoWarp(int rateIdx = -1, bool delay_unlock = false);
}
