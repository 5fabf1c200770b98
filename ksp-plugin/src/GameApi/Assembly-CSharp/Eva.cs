using UnityEngine;

public class FlightEVA : MonoBehaviour
{
    public static FlightEVA fetch;
    public extern KerbalEVA spawnEVA(
        ProtoCrewMember pCrew, Part fromPart, Transform fromAirlock, bool tryAllHatches = false);
}

public class KerbalEVA : PartModule
{
    public KerbalFSM fsm;
    public KFSMState st_bound_fl;
    public KFSMEvent On_ladderGrabStart, On_ladderLetGo;
    public bool HasJetpack, JetpackDeployed, CharacterFrameMode, isRagdoll;
    public float linPower, massMultiplier, thrustPercentage, flagReach;
    public Vector3 fUp;
    public extern bool Ready { get; }
    public extern bool OnALadder { get; }
    public extern Part LadderPart { get; }
    public virtual extern double Fuel { get; }
    public virtual extern double FuelCapacity { get; }
    public virtual extern int flagItems { get; set; }
    public virtual extern void ToggleJetpack();
    public virtual extern void BoardPart(Part p);
}

public class FlagSite : PartModule
{
    public string placedBy, PlaqueText;
    public static extern FlagSite CreateFlag(Vector3 position, Quaternion rotation, Part spawner);
}

public class RetractableLadder : PartModule
{
    public string StateName;
}

public class KFSMEvent;

public delegate void KFSMCallback();

public class FlightLog
{
    public enum EntryType { PlantFlag = 9 }

    public extern void AddEntryUnique(EntryType type, string target = null);
}
