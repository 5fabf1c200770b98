using KspMcp.Simulator.Scenarios;
using static KspMcp.Tests.Support.Flights;

namespace KspMcp.Tests.Missions;

public static class AgendaTests
{
    private const double Due = 50_000;
    private const double Last = 50_020;

    private static Rig HighUp() => InOrbit(Data.Design(Ferry), "Kerbin", 700_000);

    private static void Park(Rig rig, double due = Due, double last = Last, string? vessel = null)
    {
        var appointment = Data.Parse("{'mission_id': 'probe', 'step': 2, 'do': 'transfer'}");
        (appointment["due_ut"], appointment["last_ut"], appointment["next_ut"]) = (due, last, last + 120);
        appointment["vessel_id"] = vessel;
        var request = Data.Parse("{'action': 'park', 'record': {'step': 1}}");
        request["appointment"] = appointment;
        rig.Call("mission_agenda", request);
    }

    private static void RunToPause(Rig rig) => rig.RunUntil(() => rig.Simulation.Host.IsPaused, 2 * Due);

    private static string? LastPause(Rig rig)
    {
        rig.Settle();
        return rig.Events("game.paused").Last().Text("data.by");
    }

    [Test("flight_warp", "{'rate_index': 7}")]
    [Test("flight_warp", "{'to_ut': 900000}")]
    [Test("flight_maneuver_burn_start", "{'confirm': true, 'auto_warp': true, 'ut': 900000, 'prograde': 5}")]
    [Test("the player", "")]
    public static void NoWarpPassesTheTimeAtWhichAParkedMissionIsDue(string tool, string arguments)
    {
        var rig = HighUp();
        Park(rig);
        if (arguments == "") rig.Simulation.Host.Flight.SetWarp(WarpMode.Rails, 7);
        else rig.Call(tool, arguments);
        RunToPause(rig);
        Near(Due, rig.Ut, 0.1);
        Equal("mission_due", LastPause(rig));
        Equal("probe", rig.Events("mission.due").Single().Text("data.mission_id"));
    }

    [Test]
    public static void AtItsLastMomentOnlyThePlayerOrGivingItUpLetsTheClockRun()
    {
        var rig = HighUp();
        Park(rig, due: rig.Ut + 1, last: rig.Ut + 5);
        RunToPause(rig);
        rig.Call("game", "{'action': 'resume'}");
        Refused("mission_due", () => rig.Call("flight_warp", "{'rate_index': 3}"), "ksp_mission_wait");
        RunToPause(rig);
        Refused("mission_due", () => rig.Call("game", "{'action': 'resume'}"), "retry");

        rig.Simulation.Host.SetPaused(false);
        rig.Run(1);
        Equal(3, rig.Call("flight_warp", "{'rate_index': 3}")["rate_index"]);
    }

    [Test]
    public static void AMissionThatFliesHasUntilTheLastMomentToMakeWay()
    {
        var rig = HighUp();
        Park(rig);
        rig.Call("mission_lease", "{'action': 'acquire', 'mission_id': 'crew', 'ttl_s': 600}");
        Refused("mission_owned", () => rig.Call("mission_agenda", "{'action': 'wake', 'mission_id': 'probe'}"));
        rig.Call("flight_warp", "{'to_ut': 60000}");
        RunToPause(rig);
        Near(Last, rig.Ut, 0.1);

        rig.Call("mission_agenda", "{'action': 'postpone', 'mission_id': 'probe'}");
        rig.Call("game", "{'action': 'resume'}");
        rig.RunUntil(() => rig.Events("flight.warp.finished").Count > 0, Due);
        Near(60_000, rig.Ut, 0.1);
    }

    [Test]
    public static void AMissionIsNotWokenAwayFromAVesselThatGuidanceFlies()
    {
        const string wake = "{'action': 'wake', 'mission_id': 'probe'}";
        var rig = HighUp();
        Park(rig);
        rig.Call("flight_maneuver_burn_start", "{'confirm': true, 'ut': 900, 'prograde': 5}");
        Refused("cannot_leave_flight", () => rig.Call("mission_agenda", wake));
        rig.Call("flight_guidance_stop");
        Equal(new List<object>(), rig.Call("mission_agenda", wake)["parked"]);
        Equal(1, rig.Call("mission_lease").At("record.step"));
    }

    [Test]
    public static void ALaunchDoesNotRecoverAParkedMissionsVessel()
    {
        var rig = Rig.OnPad(Files.Example("orbiter"));
        Park(rig, vessel: rig.Call("flight_state").Text("vessel_id"));
        rig.Call("game", "{'action': 'enter_space_center'}");
        rig.Settle();
        rig.Call("game", "{'action': 'enter_vab'}");
        rig.Settle();
        Refused("launch_blocked", () => rig.Call("editor_launch", "{'confirm': true}"), "ksp_mission_wait");
    }
}
