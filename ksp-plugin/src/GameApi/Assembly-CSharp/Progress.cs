using KSPAchievements;
using UnityEngine;

public class ProgressNode
{
    public extern bool IsComplete { get; }
}

public class ProgressTracking : MonoBehaviour
{
    public FirstLaunch firstLaunch;
    public CrewRecovery firstCrewToSurvive;
    public ReachSpace reachSpace;
    public CelestialBodySubtree[] celestialBodyNodes;
    public CelestialBodySubtree celestialBodyHome;
    public static extern ProgressTracking Instance { get; }
}

namespace KSPAchievements
{
    public class CelestialBodySubtree : ProgressNode
    {
        public CelestialBody Body;
        public CelestialBodyFlyby flyBy;
        public CelestialBodyOrbit orbit;
        public CelestialBodyEscape escape;
        public CelestialBodySuborbit suborbit;
        public CelestialBodyFlight flight;
        public CelestialBodyLanding landing;
        public CelestialBodySplashdown splashdown;
        public CelestialBodyTransfer crewTransfer;
        public CelestialBodyScience science;
        public Rendezvous rendezvous;
        public Docking docking;
        public Spacewalk spacewalk;
        public SurfaceEVA surfaceEVA;
        public FlagPlant flagPlant;
        public BaseConstruction baseConstruction;
        public StationConstruction stationConstruction;
        public CelestialBodyReturn returnFromFlyby, returnFromOrbit, returnFromSurface;
    }

    public class FirstLaunch : ProgressNode;
    public class CrewRecovery : ProgressNode;
    public class ReachSpace : ProgressNode;
    public class CelestialBodyFlyby : ProgressNode;
    public class CelestialBodyOrbit : ProgressNode;
    public class CelestialBodyEscape : ProgressNode;
    public class CelestialBodySuborbit : ProgressNode;
    public class CelestialBodyFlight : ProgressNode;
    public class CelestialBodyLanding : ProgressNode;
    public class CelestialBodySplashdown : ProgressNode;
    public class CelestialBodyTransfer : ProgressNode;
    public class CelestialBodyScience : ProgressNode;
    public class CelestialBodyReturn : ProgressNode;
    public class Rendezvous : ProgressNode;
    public class Docking : ProgressNode;
    public class Spacewalk : ProgressNode;
    public class SurfaceEVA : ProgressNode;
    public class FlagPlant : ProgressNode;
    public class BaseConstruction : ProgressNode;
    public class StationConstruction : ProgressNode;
}
