using UnityEngine;

[Flags]
public enum TransactionReasons { StructureConstruction = 8192, RnDTechResearch = 16384 }

public class Funding : MonoBehaviour
{
    public static Funding Instance;
    public extern double Funds { get; }
    public extern void AddFunds(double value, TransactionReasons reason);
}

public class Reputation : MonoBehaviour
{
    public static Reputation Instance;
    public extern float reputation { get; }
}

public class RDTech : MonoBehaviour
{
    public enum State { Unavailable = 0, Available = 1 }
}

public class ProtoTechNode
{
    public string techID;
    public int scienceCost;
    public List<AvailablePart> partsPurchased;
}

public class ProtoRDNode
{
    public List<ProtoRDNode> parents, children;
    public bool AnyParentToUnlock;
    public ProtoTechNode tech;
}

public class AssetBase : MonoBehaviour
{
    public static extern KSP.UI.Screens.RDTechTree RnDTechTree { get; }
}

public class ScenarioUpgradeableFacilities : MonoBehaviour
{
    public class ProtoUpgradeable
    {
        public List<Upgradeables.UpgradeableFacility> facilityRefs;
    }

    public static Dictionary<string, ProtoUpgradeable> protoUpgradeables;
    public static extern float GetFacilityLevel(SpaceCenterFacility facility);
}

namespace KSP.UI.Screens
{
    public class RDTechTree : MonoBehaviour
    {
        public extern void ReLoad();
        public extern ProtoRDNode[] GetTreeNodes();
    }

    public class EditorPartList : MonoBehaviour
    {
        public static extern EditorPartList Instance { get; }
        public extern void Refresh();
    }
}

namespace Upgradeables
{
    public abstract class UpgradeableObject : MonoBehaviour
    {
        public extern int FacilityLevel { get; }
        public virtual extern void SetLevel(int lvl);
    }

    public class UpgradeableFacility : UpgradeableObject
    {
        public extern float GetUpgradeCost();
    }
}
