using KspMcp.Core.Flight;
using KspMcp.Core.Hosting;
using static KspMcp.Tests.Support.Planes;

namespace KspMcp.Tests.Guidance.Aviation;

public static class FlightTests
{
    private const string OutToSea = "'profile': 'fly', 'latitude': 0.5, 'longitude': -73.5";

    [Test("interceptor", 3)]
    [Test("airliner", 4)]
    [Test("drone", 5)]
    public static void AnAircraftFliesACircuitAndStopsOnTheRunway(string name, int seed)
    {
        var rig = Airborne(name, seed);
        rig.Achieve($"{OutToSea}, 'altitude': 1200");
        Near(1200, rig.State.Altitude, 50, "its height at the waypoint");
        var landed = rig.Achieve(Land);
        Between(-3, 0, landed.Number("touchdown.vertical_speed"), "its sink");
        Equal(0, landed.Number("touchdown.parts_lost"));
        Near(-0.0494, rig.Call("flight_state").Number("latitude"), 0.003, "its latitude");
        That(rig.Vessel!.GetGroup(ActionGroup.Brakes) && rig.Vessel.Dynamics.IsStanding, "it stands on its brakes");
    }

    [Test]
    public static void AHoldKeepsItsHeadingHeightAndSpeedUntilOtherGuidanceTakesOver()
    {
        const string hold = "'profile': 'fly', 'heading': 45, 'altitude': 900, 'speed': 110";
        var rig = Airborne("trainer", seed: 2);
        rig.Call("flight_guidance_start", $"{{{hold}, 'confirm': true}}");
        rig.Run(150);
        Near(45, Navball.Heading(rig.State), 2, "its heading");
        Near(900, rig.State.Altitude, 15, "its height");
        Near(110, rig.State.SurfaceVelocity.Length, 3, "its speed");
        Equal("running", rig.Call("flight_guidance_start", $"{{{Land}, 'confirm': true}}").Text("state"));
    }

    [Test]
    public static void ItWillNotFlyAsSlowlyAsItStalls()
    {
        var rig = Airborne("trainer");
        rig.Call("flight_guidance_start", "{'profile': 'fly', 'speed': 5, 'confirm': true}");
        rig.Run(100);
        var status = rig.Call("flight_guidance_status");
        Equal("stall", status.Text("limited_by"));
        Between(1.1, 2.5, rig.State.SurfaceVelocity.Length / status.Number("stall_speed"), "its margin");
    }

    [Test]
    public static void ItClimbsOverMountainsThatLieInItsWay()
    {
        var rig = Airborne("interceptor", seed: 1);
        var (lowest, highest) = (double.MaxValue, 0.0);
        rig.Achieve("'profile': 'fly', 'heading': 270, 'altitude': 600, 'speed': 250, 'seconds': 330", state =>
            (lowest, highest) = (Math.Min(lowest, state.HeightAboveGround), Math.Max(highest, state.Altitude)));
        That(lowest > 100 && highest > 2000, $"it came within {lowest:F0} m, and climbed to {highest:F0} m");
    }

    [Test]
    public static void OutOfFuelItSaysSoAndCanGlideToTheRunway()
    {
        var rig = Airborne("trainer");
        rig.Achieve("'profile': 'fly', 'latitude': 0, 'longitude': -73.9, 'altitude': 2500");
        rig.Drain();
        Equal("out_of_fuel", rig.Fly(OutToSea).Text("cause"));
        Equal(0, rig.Achieve(Land).Number("touchdown.parts_lost"));
    }

    [Test]
    public static void ItLandsOnLevelGroundAndTakesOffAgain()
    {
        var rig = Airborne("interceptor");
        var landed = rig.Achieve($"{Land}, 'latitude': 0.6, 'longitude': -75.3");
        Between(0, 15_000, landed.Number("touchdown.miss_distance"), "its miss");
        Equal(0, landed.Number("touchdown.parts_lost"));
        rig.Achieve(TakeOff);
    }

    [Test("'profile': 'approach'", "on the ground already")]
    [Test("'profile': 'fly', 'latitude': 1, 'longitude': -70, 'altitude': 40000", "cannot hold it up")]
    [Test("'profile': 'fly', 'latitude': 0, 'longitude': -79, 'altitude': 300", "too near the ground")]
    public static void WhatCannotBeFlownIsRefusedBeforeItMoves(string goal, string words) =>
        Refused("invalid_target", () => OnRunway("trainer").Fly(goal), words);
}
