using KspMcp.Core.Guidance.Control;
using static KspMcp.Tests.Support.Flights;

namespace KspMcp.Tests.Guidance.Control;

public static class WarpTests
{
    // A probe's own wheel takes most of a minute to turn this through 30°.
    private static readonly string[] Sluggish =
    [
        "core probeCoreOcto.v2",
        "tank Rockomax32.BW core below",
        "engine liquidEngine2-2.v2 tank below",
        "power rtg tank side 'symmetry': 2",
    ];

    // About 4 m/s².
    private static readonly string[] Gentle =
    [
        "core probeStackSmall",
        "wheel advSasModule core below",
        "tank fuelTank.long wheel below",
        "engine liquidEngineMini.v2 tank below",
        "power rtg tank side 'symmetry': 2",
    ];

    [Test(80_000, 30.07)]
    [Test(120_000, 0.0)]
    public static void InLowWarpAVesselTurnsWithThePlanet(int altitude, double degreesInHalfAnHour)
    {
        var rig = InOrbit(Data.Design(Ferry), "Kerbin", altitude);
        var nose = rig.State.Nose;
        rig.Call("flight_warp", Invariant($"{{'to_ut': {rig.Ut + 1800}}}"));
        rig.RunUntil(() => rig.Events("flight.warp.finished").Count > 0, 120);
        Near(degreesInHalfAnHour, rig.State.Nose.AngleTo(nose) / Scalar.Degree, 0.1);
    }

    [Test(0, 1500)]
    [Test(3, 2600)]
    public static void GuidanceLeavesLowWarpInTimeToTurnBackForABurn(int seed, int wait)
    {
        var rig = InOrbit(Data.Design(Sluggish), "Kerbin", 80_000, seed);
        var ut = rig.Ut + wait;
        double? degreesOff = null;
        rig.Call("flight_add_maneuver_node", Invariant($"{{'confirm': true, 'ut': {ut}, 'prograde': 20}}"));
        var prograde = rig.State.Orbit.At(ut).Velocity;
        rig.Achieve("'profile': 'node_burn'", state =>
        {
            if (state.Ut > ut - 3) degreesOff ??= state.Nose.AngleTo(prograde) / Scalar.Degree;
        });
        Between(0, 2, degreesOff!.Value);
    }

    [Test(0), Test(3)]
    public static void AGentleBurnIsFlownInPhysicsWarpAndEndsExactlyAtNormalSpeed(int seed)
    {
        var rig = InOrbit(Data.Design(Gentle), "Kerbin", 200_000, seed);
        rig.Call("flight_add_maneuver_node", Invariant($"{{'confirm': true, 'ut': {rig.Ut + 300}, 'prograde': 200}}"));
        var steps = new List<double>();
        rig.Achieve("'profile': 'node_burn', 'auto_warp': true", state =>
        {
            if (state.Throttle > 0) steps.Add(state.StepLength);
        });
        Near(0.08, steps.Max(), 1e-9, "the longest step under thrust");
        That(steps.Skip(steps.Count - 100).All(step => step < 0.021), "its last two seconds are at 1×");
        Equal(0, rig.Simulation.Host.Flight.Warp.Index);
    }

    [Test]
    public static void WithoutAutoWarpABurnIsFlownAtNormalSpeed()
    {
        var rig = InOrbit(Data.Design(Gentle), "Kerbin", 200_000);
        rig.Call("flight_add_maneuver_node", Invariant($"{{'confirm': true, 'ut': {rig.Ut + 60}, 'prograde': 60}}"));
        rig.Achieve("'profile': 'node_burn', 'auto_warp': false", state => Near(0.02, state.StepLength, 1e-9));
    }

    [Test(10.0, 2.0, 3), Test(10.0, 8.0, 1), Test(10.0, 15.0, 0), Test(2.5, 2.0, 1), Test(1.5, 2.0, 0)]
    public static void ASoftOrHardPushedStackTakesLessWarp(double frequency, double acceleration, int index) =>
        Equal(index, PhysicsWarpLimit.IndexFor(frequency, acceleration));

    [Test(0), Test(3)]
    public static void ACapsuleHangsInWarpButMeetsTheHeatAndTheGroundAtNormalSpeed(int seed)
    {
        var orbit = "'periapsis': 20000, 'apoapsis': 100000, 'mean_anomaly': 200";
        var rig = With(seed, Vessel(Data.Design([.. MoonLander.Take(3)]), $"'active': true, 'orbit': {{{orbit}}}"));
        var hasHung = false;
        rig.Achieve("'profile': 'reentry', 'auto_warp': true", state =>
        {
            var isWarping = state.StepLength > 0.021;
            hasHung |= isWarping && state.HeightAboveGround < 500;
            var isDelicate = state.HeightAboveGround < 20 || state is { Mach: > 1.1, DynamicPressure: > 1500 };
            That(!(isWarping && isDelicate), Invariant($"it warps at {state.HeightAboveGround:F0} m"));
        });
        That(hasHung, "it warped under its canopy");
    }

    [Test("Mun", 7, "rails"), Test("Minmus", 5, "rails"), Test("Mun", 3, "physics")]
    public static void WarpAtARateStopsShortOfTheGroundAndDoesNotBeginAgain(string body, int index, string mode)
    {
        var orbit = $"'periapsis': -30000, 'apoapsis': {(mode == "rails" ? 900_000 : 12_000)}, 'mean_anomaly': 180";
        var rig = With(0, Vessel(Data.Design(Ferry), $"'active': true, 'body': '{body}', 'orbit': {{{orbit}}}"));
        var warp = Invariant($"{{'rate_index': {index}, 'mode': '{mode}'}}");
        rig.Call("flight_warp", warp);
        rig.RunUntil(() => rig.Events("flight.warp.finished").Count > 0);
        That(rig.Events("flight.warp.finished")[0].Text("data.reason")!.Contains("ground"), "it says why");
        That(rig.Vessel is not null && rig.State.HeightAboveGround > 500, "it is still well above the ground");
        That(rig.Call("flight_warp", warp).Text("limited_by")!.Contains("ground"), "it is held at 1×");
    }
}
