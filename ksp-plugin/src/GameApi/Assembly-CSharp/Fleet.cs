using UnityEngine;

public enum VesselType
{
    Debris = 0,
    SpaceObject = 1,
    Unknown = 2,
    Probe = 3,
    Relay = 4,
    Rover = 5,
    Lander = 6,
    Ship = 7,
    Plane = 8,
    Station = 9,
    Base = 10,
    EVA = 11,
    Flag = 12,
    DeployedScienceController = 13,
    DeployedSciencePart = 14,
    DroppedPart = 15,
    DeployedGroundPart = 16,
}

public enum ClearToSaveStatus { CLEAR = 0 }

public interface ITargetable
{
    Vessel GetVessel();
}

public class ProtoVessel
{
    public Guid vesselID;
    public string vesselName;
    public VesselType vesselType;
    public Vessel.Situations situation;
    public OrbitSnapshot orbitSnapShot;
    public double latitude, longitude, altitude;
    public List<ProtoPartSnapshot> protoPartSnapshots;
    public double launchTime;
    public int rootIndex, stage;
    public uint refTransform;
    public Quaternion rotation;
}

public class OrbitSnapshot
{
    public int ReferenceBodyIndex;
    public extern Orbit Load();
}

public class ProtoPartSnapshot
{
    public string partName, customPartData, moduleVariantName;
    public uint craftID, flightID, missionID;
    public int parentIdx, inverseStageIndex, resourcePriorityOffset;
    public float mass;
    public bool rigidAttachment;
    public Part.AutoStrutMode autostrutMode;
    public Vector3d position;
    public Quaternion rotation;
    public ConfigNode partData;
    public AttachNodeSnapshot srfAttachNode;
    public List<ProtoPartModuleSnapshot> modules;
    public List<ProtoPartResourceSnapshot> resources;
    public List<AttachNodeSnapshot> attachNodes;
    public List<ProtoCrewMember> protoModuleCrew;
    public extern ProtoPartModuleSnapshot FindModule(string moduleName);
}

public class ProtoPartModuleSnapshot
{
    public string moduleName;
    public ConfigNode moduleValues;
}

public class ProtoPartResourceSnapshot
{
    public string resourceName;
    public double amount, maxAmount;
    public bool flowState;
}

public class AttachNodeSnapshot
{
    public string id;
    public int partIdx;
}

public class PatchedConicSolver : MonoBehaviour
{
    public List<ManeuverNode> maneuverNodes;
    public extern ManeuverNode AddManeuverNode(double UT);
    public extern void UpdateFlightPlan();
}

public class ManeuverNode
{
    public double UT;
    public Vector3d DeltaV;
    public extern void RemoveSelf();
}
