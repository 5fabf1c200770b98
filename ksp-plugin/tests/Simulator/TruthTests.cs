using KspMcp.Core.Orbits;
using KspMcp.Simulator;

namespace KspMcp.Tests.Simulator;

/// <summary>The simulator against figures that the game produced, within any tolerance that they state.</summary>
public static class TruthTests
{
    private static readonly Dictionary<string, Func<Body, double>> BodyFigures = new()
    {
        ["mass_kg"] = body => body.Mu / 6.67408e-11,
        ["mu_m3_s2"] = body => body.Mu,
        // The source's figure is the game's, in g, times 9.81.
        ["surface_gravity"] = body => body.SurfaceGravity / Scalar.StandardGravity * 9.81,
        ["rotation_period_s"] = body => Scalar.Turn / body.RotationRate,
        ["initial_rotation_deg"] = body => body.InitialRotation / Scalar.Degree,
        ["radius_m"] = body => body.Radius,
        ["soi_m"] = body => body.SphereOfInfluence,
        ["atmosphere_depth_m"] = body => body.Atmosphere!.Depth,
        ["semi_major_axis_m"] = body => body.Orbit!.Value.SemiMajorAxis,
        ["orbital_speed_m_s"] = body => body.Orbit!.Value.Velocity.Length,
        ["eccentricity"] = body => body.Orbit!.Value.Eccentricity,
        ["inclination_deg"] = body => body.Orbit!.Value.Inclination / Scalar.Degree,
        ["lan_deg"] = body => body.Orbit!.Value.AscendingNode / Scalar.Degree,
        ["apoapsis_radius_m"] = body => body.Orbit!.Value.Apoapsis,
        ["periapsis_radius_m"] = body => body.Orbit!.Value.Periapsis,
        ["argument_of_periapsis_deg"] = body => body.Orbit!.Value.ArgumentOfPeriapsis / Scalar.Degree,
    };

    [Test("Sun"), Test("Kerbin"), Test("Mun"), Test("Minmus"), Test("Duna"), Test("Eeloo")]
    public static void ABodyHasTheGamesFigures(string name)
    {
        var truth = Other(name);
        // A circle has no periapsis to measure from.
        var keys = truth.Keys.Where(key => (name, key) != ("Minmus", "argument_of_periapsis_deg"));
        foreach (var key in keys.Where(key => truth[key] is JsonObject))
            Agrees(truth, key, BodyFigures[key](StockData.World(name).Body));
    }

    [Test("pressure_Pa", 0.001), Test("density_kg_m3", 0.02)]
    public static void KerbinsAirIsTheGames(string key, double loggedShare)
    {
        var air = StockData.World("Kerbin").Body.Atmosphere!;
        var rows = Files.Truth().Rows("atmosphere").FindAll(row => row.Contains(key));
        That(rows.Count > 10, "there are figures to compare");
        foreach (var row in rows)
        {
            var altitude = row.Number("altitude_m");
            var modelled = key == "pressure_Pa" ? 1000 * air.Pressure(altitude) : air.Density(altitude);
            var tolerance = row["tolerance"] as double? ?? loggedShare * row.Number(key);
            Near(row.Number(key), modelled, tolerance, Invariant($"{key} at {altitude} m"));
        }
    }

    [Test("liquidEngine", "fuelTank")]
    [Test("liquidEngine2", "fuelTank")]
    [Test("nuclearEngine", "MK1Fuselage")]
    [Test("solidBooster.v2", "fuelTank")]
    [Test("ionEngine", "xenonTank")]
    [Test("omsEngine", "RCSFuelTank")]
    [Test("JetEngine", "MK1Fuselage")]
    [Test("RAPIER", "MK1Fuselage")]
    public static void AnEngineHeldOnThePadGivesTheGamesThrust(string engine, string tank)
    {
        var craft = (JsonObject)Files.Truth()["craft"]!;
        var truth = ((JsonObject)craft["krpc_PartsEngine.craft"].At("in_flight.engines")!)[engine];
        var rig = Rig.OnPad(Data.Build(
            "pod mk1pod.v2",
            $"tank {tank} pod below",
            $"engine {engine} tank {(engine == "omsEngine" ? "side" : "below")} 'stage': 1",
            "intake airScoop pod side 'symmetry': 8",
            "clamp launchClamp1 pod side 'angle': 180, 'stage': 0"));
        var info = rig.Vessel!.Describe().Parts().Single(part => part.Id == "engine").Engine!;
        Near(truth.Number("vacuum_thrust_N"), 1000 * info.MaxThrust, 1e-6);
        Near(truth.Number("isp_vacuum_s"), info.Isp.At(0), 1e-6);
        Near(truth.Number("isp_sea_level_s"), info.Isp.At(1), 1e-6);

        rig.Call("flight_set_controls", "{'throttle': 1, 'lease_s': 100}");
        rig.Call("flight_stage");
        rig.Run(info.BreathesAir ? 60 : 2);
        var (running, thrust) = (rig.State.Engines.Single(), truth.Number("pad_thrust_N"));
        Near(thrust, 1000 * running.Thrust, info.BreathesAir ? 0.03 * thrust : 500, "the thrust in N");
        Near(truth.Number("pad_isp_s"), running.Isp, 5, "the Isp");
    }

    [Test]
    public static void ThePadAndALowOrbitAreWhereTheGameHasThem()
    {
        var (pad, orbit) = (Other("Launch pad"), Other("Circular equatorial Kerbin orbit at 100 km"));
        var rig = Rig.OnPad(Files.Example("orbiter"));
        Agrees(pad, "latitude_deg", rig.Call("flight_state").Number("latitude"));
        Agrees(pad, "longitude_deg", rig.Call("flight_state").Number("longitude"));
        var state = rig.PutInOrbit(100_000, 100_000).Call("flight_state");
        Agrees(orbit, "orbital_speed_m_s", state.Number("orbital_speed"));
        Agrees(orbit, "surface_speed_m_s", state.Number("surface_speed"));
    }

    private static JsonObject Other(string what) => Files.Truth().Rows("other").Single(row => row.Text("what") == what);

    private static void Agrees(JsonObject truth, string key, double actual)
    {
        var tolerance = truth.At($"{key}.tolerance") as double? ?? 1e-9 * (1 + Math.Abs(actual));
        Near(truth.Number($"{key}.value"), actual, tolerance, key);
    }
}
