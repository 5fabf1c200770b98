using KspMcp.Core.Hosting;
using static KspMcp.Tests.Support.Rovers;

namespace KspMcp.Tests.Guidance.Driving;

public static class DriveTests
{
    [Test("Mun", "roverWheel1", false)]
    [Test("Minmus", "roverWheel2", true)]
    [Test("Duna", "roverWheel3", true)]
    public static void ARoverTurnsRoundAndParksAtThePlace(string body, string wheel, bool facesForward)
    {
        var size = wheel == "roverWheel3" ? 2 : 1;
        var craft = facesForward ? Buggy(wheel, size, size, FacingForward) : Buggy(wheel, size, size);
        var rig = Parked(craft, body, 3, 20, seed: 7);
        var fastest = 0.0;
        var status = Drive(rig, 200, Math.PI, state => fastest = Math.Max(fastest, state.SurfaceVelocity.Length));
        Between(0, 12, status.Number("distance_left"), "the miss");
        Between(1, Math.Sqrt(32 * rig.State.Body.SurfaceGravity), fastest, "its greatest speed");
        That(rig.Vessel!.GetGroup(ActionGroup.Brakes) && rig.Vessel.Dynamics.IsStanding, "it stands on its brakes");
    }

    [Test]
    public static void ItFindsOutThatItsThrottleAndSteeringWorkTheOtherWayRound()
    {
        var rig = Parked(Buggy(), "Mun", 3, 20, seed: 3);
        var isInverted = false;
        var status = Drive(rig, 200, 1, _ =>
        {
            // Once it has read the settings, as if the game's forward were the other way.
            if (isInverted) return;
            isInverted = true;
            SetAll(rig, "motorInverted", true);
            SetAll(rig, "steeringInvert", true);
        });
        Between(0, 12, status.Number("distance_left"), "the miss");
    }

    [Test]
    public static void ItWaitsOutTheNightToCharge()
    {
        var rig = Parked(Buggy(power: "LgRadialSolarPanel"), "Mun", 3, 20);
        var vessel = rig.Vessel!.Dynamics;
        rig.Call("flight_warp", "{'rate_index': 5}");
        rig.RunUntil(() => vessel.Around.IsInShadow(vessel.Body.Position));
        rig.Call("flight_warp", "{'rate_index': 0}");
        vessel.Frame.Charge.Draw(vessel.Frame.Charge.Available - 100);
        var (start, hasRunFlat) = (rig.Ut, false);
        var status = Drive(rig, 100, 0, state => hasRunFlat |= !state.Commandable);
        Equal(1, status.Number("charge_stops"));
        That(hasRunFlat && rig.Ut > start + 10_000, "it slept until dawn");
    }

    [Test]
    public static void WithNothingToChargeFromItStopsOnItsBrakesAndSaysSo()
    {
        var rig = Parked(Buggy(power: "batteryPack"), "Mun", 3, 20);
        var charge = rig.Vessel!.Dynamics.Frame.Charge;
        charge.Draw(charge.Available - 50);
        Equal("out_of_charge", rig.Fly(Goal(rig, 1000, 0)).Text("cause"));
        That(rig.Vessel.GetGroup(ActionGroup.Brakes) && rig.State.SurfaceVelocity.Length < 0.3, "it is parked");
    }

    [Test]
    public static void ItStartsAFuelCell()
    {
        var rig = Parked([.. Buggy(power: "FuelCell"), On("tank", "miniFuelTank", 0, 0.3, 0.6)], "Mun", 3, 20);
        var charge = rig.Vessel!.Dynamics.Frame.Charge;
        charge.Draw(charge.Available - 50);
        Equal(1, Drive(rig, 100, 0, _ => { }).Number("charge_stops"));
        Between(900, 1060, charge.Available, "its charge");
    }

    [Test]
    public static void OutOfTouchAProbeWaitsOnItsBrakesForALink()
    {
        string[] craft = [.. Buggy(), On("antenna", "longAntenna", 0.5, 0.1, 0)];
        // Kerbin's one station is on its far side for half of each day, though Kerbin stays in the Mun's sky.
        var place = "'active': true, 'body': 'Mun', 'landed': {'latitude': 3, 'longitude': 20}";
        var rig = Comms.Probes.Linked("'extra_stations': false", 0, Flights.Vessel(Data.Design(craft), place));
        rig.Call("flight_warp", "{'rate_index': 4}");
        rig.RunUntil(() => !rig.State.Signal.AllowsSteering);
        rig.Call("flight_warp", "{'rate_index': 0}");
        Between(0, 12, Drive(rig, 100, 0, _ => { }).Number("distance_left"), "the miss");
        Equal(new[] { "planning_route", "driving", "awaiting_signal", "driving" }, rig.Phases().Take(4));
    }

    [Test]
    public static void StoppedAtFullSpeedATallRoverBrakesWithoutTipping()
    {
        string[] tall = [.. Buggy(track: 0.5, length: 0.8), On("pod", "mk1pod.v2", 0, 1, 0)];
        var rig = Parked(tall, "Mun", 3, 20);
        rig.Call("flight_guidance_start", $"{{'confirm': true, {Goal(rig, 1000, 0)}}}");
        rig.RunUntil(() => rig.State.SurfaceVelocity.Length > 4.5, 120);
        rig.Call("flight_guidance_stop");
        rig.Run(20);
        var body = rig.Vessel!.Dynamics.Body;
        Between(0, 20 * Scalar.Degree, body.ToInertial(Vec3.UnitY).AngleTo(body.Position), "its tilt");
        That(rig.Vessel.Dynamics.IsStanding, "it stands");
    }

    [Test]
    public static void ItKeepsClearOfAVesselInItsWay()
    {
        static string At(string[] parts, double longitude, string more = "") => Flights.Vessel(
            Data.Design(parts), Invariant($"'landed': {{'latitude': -0.2, 'longitude': {longitude}}}{more}"));
        var rig = Flights.With(0, At(Buggy(), -74.7, ", 'active': true"), At(Flights.MoonLander, -74.69));
        var other = rig.Simulation.Host.Sky.Fleet.Vessels[1].Dynamics;
        var nearest = double.MaxValue;
        void Watch(VesselState state) => nearest = Math.Min(nearest, (other.Body.Position - state.Position).Length);
        Drive(rig, 210, Math.PI / 2, Watch);
        Between(8, 60, nearest, "the nearest that it came");
    }

    [Test]
    public static void ACraftThatCannotDriveIsRefusedAndLeftAsItWas()
    {
        void Refuses(string[] craft, string words, string? field = null, bool value = false)
        {
            var rig = OnThePlain(craft);
            if (field is not null) SetAll(rig, field, value, value ? 2 : 4);
            Refused("cannot_drive", () => rig.Fly(Goal(rig, 100, 0)), words);
            Equal("idle", rig.Call("flight_guidance_status").Text("state"));
        }

        Refuses(Flights.MoonLander, "no wheels");
        Refuses(Buggy("SmallGearBay"), "No motor");
        Refuses(Buggy(), "No motor", "motorEnabled");
        Refuses(Buggy(), "against each other", "motorInverted", true);
        Refuses(Buggy(), "do not turn it", "steeringEnabled");
        Refuses([.. Buggy(), On("fifth", "roverWheel1", 0, -0.3, 1, "[0, 0.70710678, 0, 0.70710678]")], "same way");
        Refuses([.. Buggy(), On("keel", "fuelTank", 0, -1, 0)], "below its wheels");
    }

    [Test]
    public static void APlaceInTheSeaIsRefused()
    {
        var rig = OnThePlain(Buggy());
        Refused("unreachable", () => rig.Fly("'profile': 'drive', 'latitude': 0, 'longitude': -70"), "in the sea");
    }

    private static string Goal(Rig rig, double metres, double bearing)
    {
        var (latitude, longitude) = Away(rig, metres, bearing);
        return Invariant($"'profile': 'drive', 'latitude': {latitude}, 'longitude': {longitude}");
    }

    private static JsonObject Drive(Rig rig, double metres, double bearing, Action<VesselState> watch) =>
        rig.Achieve(Goal(rig, metres, bearing), watch);

    private static void SetAll(Rig rig, string name, bool value, int count = 4)
    {
        foreach (var id in Enumerable.Range(1, count).Select(number => Invariant($"wheel.{number}")))
            rig.Vessel!.Set(id, rig.Vessel.FieldsOf(id).First(field => field.Name == name), value);
    }
}
