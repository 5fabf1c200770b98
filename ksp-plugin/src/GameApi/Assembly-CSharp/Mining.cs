using UnityEngine;

public enum HarvestTypes { Planetary = 0 }

public struct AbundanceRequest
{
    public extern double Latitude { set; }
    public extern double Longitude { set; }
    public extern int BodyId { set; }
    public extern string ResourceName { set; }
    public extern HarvestTypes ResourceType { set; }
    public extern bool CheckForLock { set; }
    public extern string BiomeName { set; }
    public extern bool ExcludeVariance { set; }
}

public class ResourceMap : MonoBehaviour
{
    public static extern ResourceMap Instance { get; }
    public extern float GetAbundance(AbundanceRequest request);
    public extern bool IsPlanetScanned(int planetId);
    public extern bool IsBiomeUnlocked(int planetId, string biomeName);
}

public abstract class BaseConverter : PartModule
{
    public bool IsActivated;
    public virtual extern void StartResourceConverter();
    public virtual extern void StopResourceConverter();
    public virtual extern double GetCoreTemperature();
}

public class BaseDrill : BaseConverter;

public class ModuleResourceHarvester : BaseDrill;

public class ModuleResourceConverter : BaseConverter;

public class ModuleAnimationGroup : PartModule
{
    public bool isDeployed;
}

public class ModuleActiveRadiator : PartModule
{
    public bool IsCooling;
}

public class ModuleDeployableRadiator : ModuleDeployablePart;
