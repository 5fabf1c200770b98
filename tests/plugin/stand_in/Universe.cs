using UnityEngine;

public partial struct Vector3d
{
    public Vector3d(double x, double y, double z) => (this.x, this.y, this.z) = (x, y, z);

    public readonly double Length => Math.Sqrt(Dot(this));
    public readonly double Latitude => Math.Asin(y / Length) * 180 / Math.PI;
    public readonly double Longitude => Math.Atan2(z, x) * 180 / Math.PI;

    public static Vector3d operator +(Vector3d a, Vector3d b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3d operator -(Vector3d a, Vector3d b) => a + b * -1;
    public static Vector3d operator *(Vector3d a, double by) => new(a.x * by, a.y * by, a.z * by);
    public readonly double Dot(Vector3d b) => x * b.x + y * b.y + z * b.z;
    public readonly Vector3d Cross(Vector3d b) => new(y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x);

    /// <summary>About north, which is +y. East of +x lies +z.</summary>
    public readonly Vector3d Eastward(double degrees)
    {
        var angle = degrees * Math.PI / 180;
        return new(x * Math.Cos(angle) - z * Math.Sin(angle), y, x * Math.Sin(angle) + z * Math.Cos(angle));
    }

    public override readonly string ToString() => FormattableString.Invariant($"{x:R},{y:R},{z:R}");
}

public partial class Planetarium
{
    public static double Ut;
    public static bool IsHeld;

    /// <summary>Degrees by which the world's axes have turned from the stars'. The game's can be any.</summary>
    public static double WorldTurn = 37;

    public static double GetUniversalTime() => Ut;

    public static void Step()
    {
        if (!IsHeld && TimeWarp.fetch != null) Advance(TimeWarp.fixedDeltaTime);
    }

    public static void Advance(double seconds)
    {
        Ut += seconds;
        if (FlightGlobals.Bodies.Find(body => body.inverseRotation) is { } still)
            WorldTurn += 360 * seconds / still.rotationPeriod;
    }
}

public partial class FlightGlobals
{
    public static CelestialBody GetHomeBody() => Bodies.Find(body => body.bodyName == "Kerbin");

    public static ClearToSaveStatus ClearToSave(bool logMsg)
    {
        const ClearToSaveStatus NotInAtmosphere = ClearToSaveStatus.CLEAR + 1;
        var isClear = Physics.IsOn ? Physics.Host.Sky.IsSettled : ActiveVessel.situation != Vessel.Situations.FLYING;
        return isClear ? ClearToSaveStatus.CLEAR : NotInAtmosphere;
    }
}

/// <summary>Without the simulator: a smooth ball, with air that thins by a scale height of 5 km.</summary>
public partial class CelestialBody
{
    // kJ/(kg·K), and the adiabatic index times the pascals in a kilopascal.
    private double gasConstant = 0.287;
    private double stiffness = 1400;

    public double Angle => initialRotation + 360 * Planetarium.Ut / rotationPeriod - Planetarium.WorldTurn;

    public Quaternion Rotation => Quaternion.Turn(new Vector3d(0, -Angle % 360 * Math.PI / 180, 0));

    public static CelestialBody Read(ConfigNode node)
    {
        var body = node.Fill(new CelestialBody());
        body.referenceBody = FlightGlobals.Bodies.Find(other => other.bodyName == node.GetValue("parent")) ?? body;
        body.orbit = ReferenceEquals(body.referenceBody, body) ? null : Orbit.Read(node);
        body.scienceValues = new();
        return body;
    }

    public Vector3d GetRelSurfaceNVector(double lat, double lon) =>
        new Vector3d(Math.Cos(lat * Math.PI / 180), Math.Sin(lat * Math.PI / 180), 0).Eastward(lon);

    public Vector3d GetSurfaceNVector(double lat, double lon)
    {
        Program.MayBreak();
        return GetRelSurfaceNVector(lat, lon).Eastward(Angle);
    }

    public double GetPressure(double altitude) =>
        World?.Atmosphere.Pressure(altitude) ?? 101.325 * Math.Exp(-altitude / 5000);

    public double GetTemperature(double altitude) => World is null ? 288 : TypicalAir(altitude).Temperature;
    public double GetDensity(double pressure, double temperature) => pressure / gasConstant / temperature;
    public double GetSpeedOfSound(double pressure, double density) => Math.Sqrt(stiffness * pressure / density);
}

public partial class Orbit
{
    public static Orbit Read(ConfigNode node) => new()
    {
        semiMajorAxis = node.Get<double>("SMA"),
        eccentricity = node.Get<double>("ECC"),
        inclination = node.Get<double>("INC"),
        LAN = node.Get<double>("LAN"),
        argumentOfPeriapsis = node.Get<double>("LPE"),
        meanAnomalyAtEpoch = node.Get<double>("MNA"),
        epoch = node.Get<double>("EPH"),
    };

    /// <summary>Of an ellipse, now, on the world's axes.</summary>
    public (Vector3d Position, Vector3d Velocity) State(double mu)
    {
        var (a, e) = (semiMajorAxis, eccentricity);
        var b = a * Math.Sqrt(1 - e * e);
        var meanMotion = Math.Sqrt(mu / (a * a * a));
        var anomaly = EccentricAnomaly(meanAnomalyAtEpoch + meanMotion * (Planetarium.Ut - epoch));
        var (cos, sin) = (Math.Cos(anomaly), Math.Sin(anomaly));
        var anomalyRate = meanMotion / (1 - e * cos);
        return (ToWorld(a * (cos - e), b * sin), ToWorld(-a * sin, b * cos) * anomalyRate);
    }

    // Kepler's equation by Newton's method, which converges from π for any ellipse.
    private double EccentricAnomaly(double meanAnomaly)
    {
        const double Turn = 2 * Math.PI;
        var mean = (meanAnomaly % Turn + Turn) % Turn;
        var anomaly = Math.PI;
        for (var i = 0; i < 30; i++)
            anomaly -= (anomaly - eccentricity * Math.Sin(anomaly) - mean) / (1 - eccentricity * Math.Cos(anomaly));
        return anomaly;
    }

    private Vector3d ToWorld(double towardsPeriapsis, double across)
    {
        var flat = new Vector3d(towardsPeriapsis, 0, across).Eastward(argumentOfPeriapsis);
        var tilt = inclination * Math.PI / 180;
        var tilted = new Vector3d(flat.x, flat.z * Math.Sin(tilt), flat.z * Math.Cos(tilt));
        return tilted.Eastward(LAN - Planetarium.WorldTurn);
    }
}

public partial class TimeWarp
{
    public const float Step = 0.02f;

    /// <summary>Frames until a change of rate reaches the time scale.</summary>
    public static int ScaleLag;

    private float[] Rates => Mode == Modes.LOW ? physicsWarpRates : warpRates;

    public static float CurrentRate => fetch.Rates[CurrentRateIndex];
    public static float fixedDeltaTime => Step * CurrentRate;
    public bool CancelAutoWarp(int rateIdx, bool delay_unlock) => false;

    public static void SetRate(int rate_index, bool instant, bool postScreenMessage)
    {
        CurrentRateIndex = rate_index;
        Program.After(ScaleLag, () => Time.timeScale = 1);
        if (Physics.IsOn) Physics.SetWarp(fetch.Mode, rate_index);
        if (Physics.IsOn || FlightGlobals.ActiveVessel == null) return;
        FlightGlobals.ActiveVessel.packed = rate_index > 0 && fetch.Mode == Modes.HIGH;
    }
}
