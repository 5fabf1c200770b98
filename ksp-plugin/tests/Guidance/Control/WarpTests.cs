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
