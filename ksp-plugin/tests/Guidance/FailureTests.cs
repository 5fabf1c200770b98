using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Tests.Guidance;

public static class FailureTests
{
    private const string Start = "{'profile': 'orbit', 'confirm': true}";

    [Test("rockets/too_little_delta_v", "", "out_of_fuel", "too little delta-v")]
    [Test("orbiter", ", 'min_stage': 3", "out_of_fuel", "min_stage is 3")]
    [Test("orbiter", ", 'timeout_s': 20", "timed_out", "20 s")]
    public static void AFailureNamesItsCauseAndCutsTheThrottle(
        string example, string arguments, string cause, string reason)
    {
        var rig = Rig.OnPad(Files.Example(example));
        Failed(rig.Fly("'profile': 'orbit'" + arguments), cause, reason);
        rig.Run(0.1);
        Equal(0, rig.State.Throttle);
    }

    [Test]
    public static void AnUnstableRocketThatCannotSteerFlips()
    {
        var rig = Rig.OnPad(Files.Example("rockets/unstable"));
        Failed(rig.Fly(), "control_lost", "flipped");
        Equal(0, rig.State.Throttle);
        Equal(1, rig.Events("flight.attitude_lost").Count);
    }

    [Test]
    public static void AVesselThatIsDestroyedIsLost()
    {
        var rig = Rig.OnPad(Files.Example("minimal_rocket")).PutInOrbit(8000, 8000, body: "Mun");
        var state = rig.State;
        var dynamics = rig.Vessel!.Dynamics;
        var dive = new Conic(state.Body.Mu, state.Position, -state.Up * 1500, state.Ut);
        dynamics.Place(dynamics.Around.World, dive, dynamics.Body.Orientation);
        Failed(rig.Fly(), "vessel_lost", "destroyed");
        Refused("vessel_lost", () => rig.Call("flight_state"), "revert");
    }

    [Test("engine JetEngine tank below 'stage': 0"), Test("cone noseCone tank below")]
    public static void ACraftWithNoRocketEngineIsNotSaidToBeOutOfFuel(string tail)
    {
        var craft = Data.Build("pod mk1pod.v2", "tank MK1Fuselage pod below", "intake airScoop tank side", tail);
        var rig = Rig.OnPad(craft);
        Failed(rig.Fly(), "no_thrust", "No rocket engine");
        Equal(0, rig.State.Throttle);
    }

    [Test]
    public static void AJetHasItsFuelCountedAndHasLeftItsLaunchSiteOnceItRolls()
    {
        var craft = Data.Design(
            "pod mk1pod.v2",
            "tank MK1Fuselage pod below",
            "intake nacelleBody tank below 'resources': {'LiquidFuel': 0}",
            "engine JetEngine intake below 'stage': 0");
        var rig = Rig.Built(craft.Replace("'name'", "'editor_mode': 'SPH', 'name'"));
        Near(400 * 0.005, rig.Call("editor_analyze").Number("propellant_mass"), 1e-6);
        rig.Call("editor_launch", "{'confirm': true, 'force': true}");
        rig.Run(3);
        Equal("PRELAUNCH", rig.Call("flight_state")["situation"]);
        rig.Call("flight_set_controls", "{'throttle': 1, 'lease_s': 100}");
        rig.Call("flight_stage");
        rig.RunUntil(() => rig.State.SurfaceVelocity.Length > 4, 60);
        Equal("LANDED", rig.Call("flight_state")["situation"]);
    }

    [Test("flight_set_controls", "{'throttle': 0}")]
    [Test("flight_warp", "{'rate_index': 1}")]
    [Test("flight_stage", "{}")]
    [Test("flight_guidance_start", Start)]
    public static void NothingElseFliesTheVesselUntilGuidanceIsStopped(string tool, string arguments)
    {
        var rig = Rig.OnPad(Files.Example("orbiter"));
        rig.Call("flight_guidance_start", Start);
        rig.Run(3);
        Refused("guidance_running", () => rig.Call(tool, arguments), "ksp_flight_guidance_stop");
        rig.Call("flight_warp", "{'rate_index': 0}");
        Equal("running", rig.Call("flight_guidance_status")["state"]);
        Equal("stopped", rig.Call("flight_guidance_stop")["state"]);
        Equal(0, rig.State.Throttle);
        rig.Call(tool, arguments);
    }

    [Test("'target_apoapsis': 80", "metres")]
    [Test("'target_apoapsis': 80000, 'target_periapsis': 90000", "above")]
    [Test("'target_apoapsis': 1e9", "sphere of influence")]
    public static void AnImpossibleTargetStartsNothing(string target, string mentions)
    {
        var rig = Rig.OnPad(Files.Example("orbiter"));
        Refused("invalid_target", () => rig.Fly($"'profile': 'orbit', {target}"), mentions);
        Equal("idle", rig.Call("flight_guidance_status")["state"]);
    }

    [Test]
    public static void SasThatIsSwitchedOnDuringABurnDoesNotFightIt()
    {
        var rig = Flights.InOrbit(Data.Design(Flights.Ferry), "Kerbin", 100_000);
        rig.Achieve("'profile': 'node_burn', 'ut': 60, 'normal': 100", _ =>
        {
            That(!rig.Vessel!.GetGroup(ActionGroup.Sas), "guidance has switched SAS off");
            if (rig.State.Throttle == 1) rig.Vessel.SetGroup(ActionGroup.Sas, true);
        });
    }

    private static void Failed(JsonObject status, string cause, string reason)
    {
        Mentions(reason, status.Text("reason"));
        Equal(new[] { "failed", cause }, new[] { status["state"], status["cause"] });
    }
}
