using KspMcp.Core.Hosting;
using static KspMcp.Tests.Support.Planes;

namespace KspMcp.Tests.Guidance.Aviation;

public static class SpaceplaneTests
{
    private const string ToOrbit = "'profile': 'orbit'";

    [Test(3, 25)]
    public static void ARapierFliesFromTheRunwayToOrbitOnAboutWhatWasForecast(int seed, int inclination)
    {
        var forecast = new Rig().Call("editor_analyze", new JsonObject { ["craft"] = Design("spaceplane") });
        var rig = OnRunway("spaceplane", seed);
        var parts = rig.State.PartCount;
        var reached = rig.Achieve($"{ToOrbit}, 'inclination': {inclination}");
        Near(inclination, reached.Number("orbit.inclination"), 0.2, "its inclination");
        Equal(parts, rig.State.PartCount);
        That(rig.Phases().IndexOf("jet_climb") < rig.Phases().IndexOf("rocket_climb"), "it began on its jets");
        var spare = forecast.Number("aircraft.to_orbit.delta_v_aboard") - forecast.Number("aircraft.to_orbit.delta_v");
        Near(spare, rig.Call("flight_state").Number("delta_v_remaining"), 150, "the Δv that is left");
    }

    [Test]
    public static void JetsAndRocketsOfTheirOwnTakeTurnsAndAStopOnTheWayDoesNoHarm()
    {
        var craft = Design("spaceplane").Changed("engine", "part", "turboFanEngine").Changed("engine", "stage", 1);
        craft.Changed("main", "forward", 0.15);
        var rockets = Data.Parse(
            "{'id': 'rocket', 'part': 'radialLiquidEngine1-2', 'parent_id': 'tail', 'place': 'right',"
            + " 'symmetry': 'mirror', 'forward': 0.9, 'stage': 0}");
        craft["parts"] = craft.Rows("parts").Append(rockets).ToList<object?>();
        var rig = Rig.OnPad(craft.ToString());
        rig.Call("flight_guidance_start", $"{{{ToOrbit}, 'confirm': true}}");
        rig.RunUntil(() => rig.State.Altitude > 28_000, mostSeconds: 900);
        rig.Call("flight_guidance_stop");
        rig.Run(1);
        rig.Achieve(ToOrbit);
        Equal(Situation.Orbiting, rig.State.Situation);
        That(!rig.State.Engines.Single(engine => engine.PartId == "engine").Ignited, "its jet is shut down");
    }

    [Test]
    public static void AJetWithNoRocketIsRefusedBeforeItMoves() =>
        Refused("invalid_target", () => OnRunway("interceptor").Fly(ToOrbit), "no rocket");
}
