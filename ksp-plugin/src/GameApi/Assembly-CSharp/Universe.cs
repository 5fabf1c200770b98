using UnityEngine;

public struct Vector3d
{
    public double x, y, z;
    public extern Vector3d(double x, double y, double z);
}

public class FloatCurve
{
    public extern AnimationCurve Curve { get; }
    public extern float Evaluate(float time);
}

public class Planetarium : MonoBehaviour
{
    public static Planetarium fetch;
    public static extern double GetUniversalTime();
}

public class FlightGlobals : MonoBehaviour
{
    public static extern FlightGlobals fetch { get; }
    public static extern List<CelestialBody> Bodies { get; }
    public static extern Vessel ActiveVessel { get; }
    public static extern List<Vessel> Vessels { get; }
    public extern ITargetable VesselTarget { get; }
    public extern void SetVesselTarget(ITargetable tgt, bool overrideInputLock = false);
    public static extern bool ForceSetActiveVessel(Vessel v);
    public static extern ClearToSaveStatus ClearToSave(bool logMsg);
    public static extern CelestialBody GetHomeBody();
}

public class CelestialBody : MonoBehaviour
{
    public string bodyName;
    public double Radius, gravParameter, sphereOfInfluence, atmosphereDepth, rotationPeriod, initialRotation;
    public bool ocean, atmosphere, atmosphereContainsOxygen, hasSolidSurface, rotates, inverseRotation;
    public FloatCurve latitudeTemperatureBiasCurve, latitudeTemperatureSunMultCurve, atmosphereTemperatureSunMultCurve;
    public PQS pqsController;
    public CBAttributeMapSO BiomeMap;
    public CelestialBodyScienceParams scienceValues;
    public extern int flightGlobalsIndex { get; }
    public float[] timeWarpAltitudeLimits;
    public extern Vector3d position { get; }
    public extern Orbit orbit { get; }
    public extern CelestialBody referenceBody { get; }
    public extern double GetPressure(double altitude);
    public extern double GetTemperature(double altitude);
    public extern double GetDensity(double pressure, double temperature);
    public extern double GetSpeedOfSound(double pressure, double density);
    public extern Vector3d GetRelSurfaceNVector(double lat, double lon);
    public extern Vector3d GetSurfaceNVector(double lat, double lon);
}

public class PQS : MonoBehaviour
{
    public double radiusMax;
    public extern double GetSurfaceHeight(Vector3d radialVector);
}

public class Orbit
{
    public double semiMajorAxis, eccentricity, inclination, LAN, argumentOfPeriapsis, meanAnomalyAtEpoch, epoch;
}
