using UnityEngine;

public enum PartCategories { none = -1 }

public class PartLoader : MonoBehaviour
{
    public static extern List<AvailablePart> LoadedPartsList { get; }
    public static extern AvailablePart getPartInfoByName(string name);
}

public class AvailablePart
{
    public string name, title, TechRequired;
    public PartCategories category;
    public bool TechHidden;
    public float cost;
    public Part partPrefab;
    public extern int entryCost { get; }
}

public class Part : MonoBehaviour
{
    public enum DragModel { NONE = 5 }
    public enum AutoStrutMode { Off, Root, Heaviest, Grandparent, ForceRoot, ForceHeaviest, ForceGrandparent }

    public AvailablePart partInfo;
    public Part parent;
    public VesselType vesselType;
    public uint craftID, flightID, missionID;
    public string customPartData, NoCrossFeedNodeKey;
    public Vessel vessel;
    public List<Part> children;
    public Transform airlock;
    public bool GroundContact;
    public AttachRules attachRules;
    public List<AttachNode> attachNodes;
    public AttachNode srfAttachNode;
    public Vector3 orgPos, CoMOffset, CoPOffset, CoLOffset;
    public Quaternion orgRot;
    public AutoStrutMode autoStrutMode;
    public int inverseStage, PhysicsSignificance, CrewCapacity, resourcePriorityOffset;
    public bool stagingOn, fuelCrossFeed, rigidAttachment;
    public float mass, crashTolerance, breakingForce, breakingTorque, bodyLiftMultiplier;
    public double temperature, skinTemperature, maxTemp, skinMaxTemp;
    public DragModel dragModel;
    public List<ProtoCrewMember> protoModuleCrew;
    public ModulePartVariants variants;
    public PartVariant baseVariant;
    public extern bool hasStagingIcon { get; }
    public extern bool ShieldedFromAirstream { get; }
    public extern DragCubeList DragCubes { get; }
    public extern PartModuleList Modules { get; }
    public extern PartResourceList Resources { get; }
    public extern bool AllowAutoStruts();
    public extern void force_activate();
    public extern bool AddCrewmember(ProtoCrewMember crew);
    public extern void RemoveCrewmember(ProtoCrewMember crew);
    public extern Transform[] FindModelTransforms(string childName);
    public extern List<T> FindModelComponents<T>() where T : Component;
}

public class CompoundPart : Part
{
    public Part target;
}

public class AttachRules
{
    public bool stack, srfAttach, allowStack, allowSrfAttach, allowCollision;
}

public class AttachNode
{
    public string id;
    public Vector3 position, orientation;
    public int size;
    public Part attachedPart;
}

public class DragCubeList
{
    public extern List<DragCube> Cubes { get; }
}

public class DragCube
{
    public extern string Name { get; }
    public extern float[] Area { get; }
    public extern float[] Drag { get; }
    public extern Vector3 Center { get; }
    public extern Vector3 Size { get; }
}

public class PartVariant
{
    public extern string Name { get; }
    public extern float Mass { get; }
    public extern float Cost { get; }
    public extern List<AttachNode> AttachNodes { get; }
    public extern List<PartGameObjectInfo> InfoGameObjects { get; }
    public extern void UpdateModel(Transform partRoot);
}

public class PartGameObjectInfo
{
    public extern string Name { get; }
    public extern bool Status { get; }
}
