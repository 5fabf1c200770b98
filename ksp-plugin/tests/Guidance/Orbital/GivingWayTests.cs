using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Hosting;
using KspMcp.Tests.Guidance.Rendezvous;
using static KspMcp.Tests.Support.Flights;

namespace KspMcp.Tests.Guidance.Orbital;

/// <summary>Burns that begin with another vessel in their way.</summary>
public static class GivingWayTests
{
    private const double OrbitRadius = 750_000;

    [Test(15, 300.0), Test(15, 3.0), Test(40, 20.0), Test(40, 3.0), Test(130, 300.0), Test(130, 60.0)]
    [Test(-130, -60.0), Test(300, 500.0)]
    public static void ANodeGoesRoundAStationAndStillEndsOnItsOrbit(int metresAhead, double prograde)
    {
        var rig = Behind(metresAhead);
        var ut = rig.Ut + 40;
        var at = rig.State.Orbit.At(ut);
        var planned = at.After(new Node(ut, prograde, 0, 0).Impulse(at));
        FlyUntouched(rig, Invariant($"'profile': 'node_burn', 'ut': {ut}, 'prograde': {prograde}"));
        Near(planned.Period, rig.State.Orbit.Period, 0.002 * planned.Period);
    }

    [Test(20, 240_000), Test(130, 240_000), Test(-60, 90_000)]
    public static void AChangeOfOrbitGoesRoundItToo(int metresAhead, int altitude) =>
        FlyUntouched(Behind(metresAhead), Invariant($"'profile': 'orbit', 'target_apoapsis': {altitude}"));

    [Test("'prograde': 200", 5), Test("'prograde': 4", 5), Test("'prograde': 200", 40), Test("'prograde': -50", 30)]
    public static void ASatelliteThatHasJustLeftTheNoseIsNotRunDown(string components, int seconds)
    {
        var satellite = new[] { "ring Decoupler.1 pod above", "probe probeStackSmall ring above" };
        var rig = InOrbit(Data.Design([Ferry[0], .. Ferry.Skip(2), .. satellite]), "Kerbin", 150_000);
        rig.Call("flight_part_action", "{'part_id': 'ring', 'action': 'Decouple', 'confirm': true}");
        rig.Run(1);
        FlyUntouched(rig, Invariant($"'profile': 'node_burn', 'ut': {rig.Ut + seconds}, {components}"));
    }

    [Test]
    public static void AVesselThatCannotGetOutOfTheWayFailsAndNamesWhatIsThere()
    {
        // It closes at 30 m/s from 60 m, too late for any turn.
        var rig = Behind(60);
        rig.Vessel!.Dynamics.Body.Velocity += rig.State.Velocity.Unit * 30;
        var status = rig.Fly(Invariant($"'profile': 'node_burn', 'ut': {rig.Ut}, 'prograde': 50"));
        Equal("obstructed", status.Text("cause"));
        That(status.Text("reason")!.Contains("Station"), "it names the station");
    }

    [Test(0, 0, false), Test(5, 0, false), Test(12, 0, true), Test(0, 3, true)]
    public static void APathIsFoulOnlyIfItComesWithinReach(int metresAside, int driftAside, bool isClear)
    {
        // 100 m at 10 m/s² take 4.5 s, in which a drift of 3 m/s carries it 13 m aside.
        var passing = new Passing(new Vec3(-100, metresAside, 0), Vec3.UnitY * driftAside, 10, Vec3.UnitZ, 0);
        Equal(isClear, passing.IsClear(Vec3.UnitX * 200, acceleration: 10));
        That(passing.IsClear(Vec3.UnitX * -200, acceleration: 10), "the other way is clear");
    }

    private static Rig Behind(double metres) => Pairs.Pair(
        3,
        "'periapsis': 150000",
        Invariant($"'periapsis': 150000, 'mean_anomaly': {(metres / OrbitRadius / Scalar.Degree + 360) % 360}"));

    private static void FlyUntouched(Rig rig, string arguments)
    {
        var fleet = rig.Simulation.Host.Sky.Fleet;
        void Watch() => That(fleet.Impacts.Count == 0, Invariant($"nothing touches it at {rig.Ut:F1}"));
        rig.Achieve(arguments, _ => Watch());
        for (var step = 0; step < 3000; step++)
        {
            rig.Run(0.02);
            Watch();
        }
    }
}
