using UnityEngine;

public class ModuleDockingNode : PartModule
{
    public string state;
    public Transform nodeTransform;
    public uint dockedPartUId;
    public DockedVesselInfo vesselInfo;
}

public class ModuleGrappleNode : PartModule
{
    public Transform nodeTransform;
    public uint dockedPartUId;
    public DockedVesselInfo vesselInfo, otherVesselInfo;
}

public class ModuleAnimateGeneric : PartModule
{
    public bool animSwitch;
}

public class DockedVesselInfo
{
    public string name;
}

public class ModuleProceduralFairing : PartModule
{
    public List<ProceduralFairings.FairingXSection> xSections;
}

public class ModuleDeployablePart : PartModule
{
    public enum DeployState { RETRACTED = 0, EXTENDED = 1, EXTENDING = 3, BROKEN = 4 }

    public DeployState deployState;
}

public class KerbalFSM
{
    public extern KFSMState CurrentState { get; }
    public extern void RunEvent(KFSMEvent evt);
}

public class KFSMState
{
    public KFSMCallback OnFixedUpdate;
    public extern bool IsValid(KFSMEvent ev);
}

namespace ProceduralFairings
{
    public class FairingXSection
    {
        public float h, r;
    }
}

namespace ModuleWheels
{
    public abstract class ModuleWheelSubmodule : PartModule;

    public class ModuleWheelMotor : ModuleWheelSubmodule
    {
        public bool motorEnabled, motorInverted;
        public float driveLimiter;
    }

    public class ModuleWheelMotorSteering : ModuleWheelMotor
    {
        public bool steeringEnabled, steeringInvert;
    }

    public class ModuleWheelSteering : ModuleWheelSubmodule
    {
        public bool steeringEnabled, steeringInvert;
    }

    public class ModuleWheelBrakes : ModuleWheelSubmodule
    {
        public float brakeTweakable, brakeInput;
    }

    public class ModuleWheelDeployment : ModuleWheelSubmodule
    {
        public KerbalFSM fsm;
        public KFSMState st_deployed, st_deploying, st_retracted;
        public extern void ActionToggle(KSPActionType action);
    }
}
