using UnityEngine;

public enum SpaceCenterFacility
{
    Administration = 0,
    AstronautComplex = 1,
    LaunchPad = 2,
    MissionControl = 3,
    ResearchAndDevelopment = 4,
    Runway = 5,
    TrackingStation = 6,
    SpaceplaneHangar = 7,
    VehicleAssemblyBuilding = 8,
}

public class GameVariables : MonoBehaviour
{
    public static GameVariables Instance;
    public virtual extern bool UnlockedFlightPlanning(float mCtrlNormLevel);
    public virtual extern double GetDSNRange(float level);
    public virtual extern bool UnlockedFuelTransfer(float editorNormLevel);
    public virtual extern bool UnlockedActionGroupsCustom(float editorNormLevel, bool isVAB);
    public virtual extern int GetPartCountLimit(float editorNormLevel, bool isVAB);
    public virtual extern float GetCraftMassLimit(float editorNormLevel, bool isPad);
    public virtual extern Vector3 GetCraftSizeLimit(float editorNormLevel, bool isPad);
    public virtual extern bool UnlockedEVA(float astroComplexNormLevel);
    public virtual extern bool UnlockedEVAFlags(float astroComplexNormLevel);
    public virtual extern int GetActiveCrewLimit(float astroComplexNormLevel);
    public virtual extern int GetActiveContractsLimit(float mCtrlNormLevel);
    public virtual extern float GetScienceCostLimit(float RnDnormLevel);
    public virtual extern float GetRecruitHireCost(int currentActive);
}

public class ResearchAndDevelopment : MonoBehaviour
{
    public static ResearchAndDevelopment Instance;
    public extern float Science { get; }
    public static extern bool PartTechAvailable(AvailablePart ap);
    public static extern bool PartModelPurchased(AvailablePart ap);
    public static extern bool IsExperimentalPart(AvailablePart ap);
    public static extern List<string> GetExperimentIDs();
    public static extern ScienceExperiment GetExperiment(string experimentID);
    public static extern List<ScienceSubject> GetSubjects();
    public static extern RDTech.State GetTechnologyState(string techID);
    public static extern string GetTechnologyTitle(string techID);
    public extern ProtoTechNode GetTechState(string techID);
    public extern void UnlockProtoTechNode(ProtoTechNode node);
    public extern void AddScience(float value, TransactionReasons reason);
}
