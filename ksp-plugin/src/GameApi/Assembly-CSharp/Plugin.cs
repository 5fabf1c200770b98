using UnityEngine;

public class KSPAddon : Attribute
{
    public enum Startup { Instantly = -2 }

    public extern KSPAddon(Startup startup, bool once);
}

public class KSPAssembly : Attribute
{
    public extern KSPAssembly(string name, int versionMajor, int versionMinor);
}

public static class KSPUtil
{
    public static extern string ApplicationRootPath { get; }
}

public class Versioning : MonoBehaviour
{
    public static extern int version_major { get; }
    public static extern int version_minor { get; }
    public static extern int Revision { get; }
}

public class ConfigNode
{
    public extern ConfigNode();
    public extern void AddValue(string name, string value);
    public extern string GetValue(string name);
    public extern bool SetValue(string name, string newValue, bool createIfNotFound = false);
    public extern ConfigNode[] GetNodes(string name);
    public extern bool Save(string fileFullName);
}

public class GameEvents
{
    public struct HostedFromToAction<A, B>
    {
        public extern HostedFromToAction(A host, B from, B to);
    }

    public static EventData<HostedFromToAction<ProtoCrewMember, Part>> onCrewTransferred;
    public static EventData<GameScenes> onGameSceneLoadRequested, onLevelWasLoadedGUIReady;
    public static EventData<ShipConstruct> onEditorShipModified, onEditorUndo, onEditorRedo;
    public static EventData<Vessel> onVesselWasModified, OnVesselRecoveryRequested;
    public static EventData<Vessel> onFlagPlant;
    public static EventData<FlagSite> afterFlagPlanted;
    public static EventData<ProtoVessel> onVesselTerminated;
    public static EventData<ConfigNode> onGameStatePostLoad;
    public static EventData<AvailablePart> OnPartPurchased;
    public static EventVoid onGameNewStart, onFlightReady, onEditorStarted, onEditorRestart;
}

public class EventData<T>
{
    public delegate void OnEvent(T data);

    public extern void Add(OnEvent evt);
    public extern void Remove(OnEvent evt);
    public extern void Fire(T data);
}

public class EventVoid
{
    public delegate void OnEvent();

    public extern void Add(OnEvent evt);
    public extern void Remove(OnEvent evt);
    public extern void Fire();
}

public delegate void Callback<T>(T arg1);

public delegate void Callback<T, U>(T arg1, U arg2);
