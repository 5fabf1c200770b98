using KspMcp.Core.Comms;
using KspMcp.Core.Hosting;
using KspMcp.Simulator;
using KspMcp.Simulator.Scenarios;
using static KspMcp.Tests.Comms.Probes;

namespace KspMcp.Tests.Comms;

public static class LinkTests
{
    private const string Confirmed = "'confirm': true";

    [Test]
    public static void AntennasCombineByTheGamesRule()
    {
        static AntennaPower PowerOf(params string[] names) =>
            Antennas.PowerOf(names.Select(name => StockData.Catalogue.Require(name).Transmitter!));

        Equal(1e6, PowerOf("longAntenna", "longAntenna", Okto).Own);
        Equal(5e5, PowerOf("SurfAntenna", "SurfAntenna").Own);
        Near(2e9 * Math.Pow(2, 0.75), PowerOf("RelayAntenna5", "mediumDishAntenna").Own, 1);
        Equal(2e9, PowerOf("RelayAntenna5", "commDish").Relay);
    }

    [Test]
    public static void AStrengthIsTheOneThatTheGameShowed() =>
        Near(0.175, Radio.Strength(16.4e9, Radio.Range(2e9, 250e9)), 0.002);

    [Test]
    public static void AProbeLosesItsLinkBehindTheMunAndRegainsIt()
    {
        var rig = Linked(AtTheMun(Probe(), InFront));
        Equal("full", rig.Call("flight_state").Text("signal.control"));
        rig.Call("flight_warp", "{'rate_index': 2}");
        rig.RunUntil(() => rig.Events("flight.link").Count == 2);
        var (lost, regained) = (rig.Events("flight.link")[0], rig.Events("flight.link")[1]);
        Equal("flight.link.lost", lost.Text("type"));
        Equal("partial", lost.Text("data.control"));
        Equal("flight.link.regained", regained.Text("type"));
        Equal("full", regained.Text("data.control"));
        // The Mun blocks as a sphere of 180 km, and the orbit's radius is 220.
        var hiddenShare = Math.Asin(180.0 / 220) / Math.PI;
        Near(hiddenShare * rig.State.Orbit.Period, regained.Number("ut") - lost.Number("ut"), 60);
    }

    [Test]
    public static void OnlyARelayThatIsOutPassesALinkOn()
    {
        static JsonObject LinkBeside(string antenna, bool retracts = false)
        {
            var other = AtTheMun(Probe(antenna: antenna), Behind + 40, altitude: 800_000, active: false);
            var rig = Linked(AtTheMun(Probe(), Behind), other);
            foreach (var part in rig.Simulation.Host.Sky.Fleet.Vessels[1].Dynamics.Frame.Parts)
                part.IsDeployed &= !retracts;
            rig.Run(0.3);
            var link = rig.Call("flight_vessels", "{'action': 'links'}").Rows("links")[0];
            Equal(link.Number("strength"), rig.Call("flight_state").Number("signal.strength"));
            return link;
        }

        Equal("vessel-2", LinkBeside("HighGainAntenna5.v2").Text("via.0"));
        Equal(0, LinkBeside("HighGainAntenna5.v2", retracts: true).Number("strength"));
        Equal(0, LinkBeside("commDish").Number("strength"));
    }

    [Test]
    public static void WithNoLinkAProbeTakesOnlyWhatAPlayerCouldGiveIt()
    {
        var rig = Linked(AtTheMun(Probe(), Behind));
        Refused("no_signal", () => rig.Call("flight_set_controls", "{'pitch': 1}"));
        Refused("no_signal", () => rig.Call("flight_set_controls", "{'throttle': 0.5}"));
        Refused("no_signal", () => rig.Call("flight_add_maneuver_node", $"{{'ut': 900, 'prograde': 1, {Confirmed}}}"));
        rig.Call("flight_stage");
        rig.Call("flight_set_controls", "{'throttle': 1, 'sas': true}");
        rig.Call("flight_part_action", "{'part_id': 'antenna', 'action': 'Retract'}");
        rig.Run(0.5);
        That(rig.State.Engines[0].Thrust > 0, "it burns");
    }

    [Test]
    public static void WhereASignalIsRequiredItTakesNothing()
    {
        var rig = Linked("'signal_required': true", 0, AtTheMun(Probe(), Behind));
        Equal("none", rig.Call("flight_state").Text("signal.control"));
        Refused("no_signal", () => rig.Call("flight_stage"));
        Refused("no_signal", () => rig.Call("flight_guidance_start", $"{{'profile': 'orbit', {Confirmed}}}"));
    }

    [Test]
    public static void APilotLosesNothingAndAnotherKerbalOnlyTheNodes()
    {
        var pod = Data.Design("pod mk1pod.v2");
        var rig = Linked(AtTheMun(pod, Behind));
        var scientist = rig.Vessel!.Crew[0] with { Trait = "Scientist" };
        var parts = rig.Vessel.Dynamics.Frame.Parts;
        Equal("PartialManned", Antennas.ControlWithoutLink(parts, _ => [scientist], new CommRules()).ToString());
        Equal(0.0, rig.State.Signal.Strength);
        Equal("full", rig.Call("flight_state").Text("signal.control"));
    }

    [Test]
    public static void TheAirTearsOffAnAntennaThatIsOutAndASaveKeepsThat()
    {
        var falling = "'active': true, 'orbit': {'periapsis': -300000, 'apoapsis': 72000, 'mean_anomaly': 180}";
        var rig = Linked(Flights.Vessel(Probe(), falling));
        rig.RunUntil(() => rig.State.DynamicPressure > 1100);
        var menu = rig.Call("flight_part_action", "{'part_id': 'antenna'}");
        Equal("Broken!", menu.Text("fields.0.value"));
        Equal(0, menu.Rows("actions").Count);
        var parts = rig.Call("game_snapshot").Rows("vessels.0.parts");
        Equal(true, parts.Find(part => part.Text("id") == "antenna")!["broken"]);
    }

    [Test]
    public static void WithoutCommNetEveryLinkIsPerfect()
    {
        var rig = Flights.With(0, AtTheMun(Probe(), Behind));
        Equal("{\"strength\":1,\"control\":\"full\"}", rig.Call("flight_state")["signal"]!.ToString());
        rig.Call("flight_set_controls", "{'pitch': 1}");
    }

    [Test]
    public static void ANewCareersRangesAreThoseOfItsFirstTrackingStationAndReachARehearsal()
    {
        var rig = new Rig();
        new Scenario(rig.Simulation.Host, ".")
            .Apply(new JsonFields(Data.Parse("{'career': {'difficulty': 'moderate'}}")));
        rig.Settle();
        var row = rig.Call("parts_list", "{'search': 'longAntenna'}").Rows("parts")[0];
        Near(Math.Sqrt(0.8 * 5e5 * 2e9), row.Number("antenna.range"), 1);
        var copy = new Rig();
        copy.Call("sim_restore", new JsonObject { ["snapshot"] = rig.Call("game_snapshot"), ["seed"] = 0 });
        That(rig.Simulation.Host.Rules.Comms == copy.Simulation.Host.Rules.Comms, "the copy has its figures");
    }
}
