using UnityEngine;

public class VesselModule : MonoBehaviour;

public class ModuleDeployableAntenna : ModuleDeployablePart;

namespace CommNet
{
    public class CommNetVessel : VesselModule
    {
        public extern bool IsConnectedHome { get; }
        public extern double SignalStrength { get; }
    }

    public class CommNetParams : GameParameters.CustomParameterNode
    {
        public bool requireSignalForControl, enableGroundStations;
        public float rangeModifier, DSNModifier, occlusionMultiplierVac, occlusionMultiplierAtm;
    }
}
