using KspMcp.Tests.Saves;
using static KspMcp.Tests.Career.CareerRigs;

namespace KspMcp.Tests.Science;

public static class WorkTests
{
    private const string Normal = "'difficulty': 'normal', 'science': 0";
    private const string Unlocked = "'science': 0, 'commnet': false";

    private static readonly string[] Capsule =
    [
        "pod mk1pod.v2",
        "goo GooExperiment pod side",
        "heat sensorThermometer pod side 'angle': 180",
    ];

    private static readonly string[] Radio =
    [
        "battery batteryBankLarge pod below",
        "antenna longAntenna battery side",
    ];

    [Test]
    public static void ResultsFromThePadEarnTheirValueOnRecoveryAndLessTheSecondTime()
    {
        var rig = NewCareer(Normal + ", 'researched': ['basicRocketry', 'engineering101']");
        double Trip()
        {
            var before = rig.Simulation.Host.Programme.Archive.Earned.Values.Sum();
            rig.Launch(Data.Design(Capsule));
            Check.Equal("LaunchPad", rig.Call("flight_state")["biome"]);
            var promised = rig.Science("survey").Rows("subjects").Where(row => row.Text("part") != "kerbal");
            var aboard = rig.Science("run").Number("value_aboard");
            Check.Near(promised.Sum(row => row.Number("value")), aboard, 0.02);
            rig.Call("flight_recover", "{'confirm': true}");
            Check.Near(aboard, rig.Simulation.Host.Programme.Archive.Earned.Values.Sum() - before, 0.01);
            return aboard;
        }

        // A crew report, goo and the temperature, at 0.3 of their values. Only the goo has more to give.
        Check.Near(0.3 * (5 + 10 + 8), Trip(), 0.01);
        Check.Near(3 * (1 - 3 / 3.9), Trip(), 0.01);
    }

    [Test]
    public static void SendingTakesChargeAndTimeEarnsAShareAndSpendsTheGoo()
    {
        var rig = InOrbit([.. Capsule, .. Radio]);
        rig.Science("run", "'experiment': 'mysterygoo'");
        var (ut, charge) = (rig.Ut, rig.Vessel!.Dynamics.Frame.Charge.Available);
        Check.Equal(3, rig.Science("transmit")["science_earned"]);
        Check.Equal(3, rig.Career()["science"]);
        Check.Near(5 * 0.6, rig.Ut - ut, 0.2, "five packets' time");
        Check.Near(5 * 12, charge - rig.Vessel.Dynamics.Frame.Charge.Available, 1, "five packets' charge");
        Check.Refused("cannot_run", () => rig.Science("run", "'part_id': 'goo'"), "spent");
        Check.Refused("cannot_reset", () => rig.Science("reset"), "scientist");
    }

    [Test]
    public static void WhatCannotBeDoneIsRefusedWithItsCause()
    {
        var rig = InOrbit(Capsule);
        Check.Refused("unknown_experiment", () => rig.Science("run", "'experiment': 'seismicScan'"));
        Check.Refused("cannot_transmit", () => rig.Science("transmit"), "No such result");
        rig.Science("run");
        Check.Refused("cannot_run", () => rig.Science("run"), "holds a result");
        Check.Refused("cannot_transmit", () => rig.Science("transmit"), "no antenna");
        Check.Refused("cannot_collect", () => rig.Science("collect"));
        Check.Refused("no_lab", () => rig.Science("lab"));
        Check.Equal(3, rig.Science("aboard").Rows("subjects").Count);
        rig.Science("reset", "'part_id': 'goo'");
        Check.Equal("ready", InstrumentStates(rig)["goo"]);
    }

    [Test]
    public static void AContainerFreesTheInstrumentsAndACheckpointKeepsItsResults()
    {
        using var pad = new Scratchpad();
        var rig = InOrbit([.. Capsule, "box ScienceBox pod above"]);
        rig.Simulation.Host.Files.Root = pad.Folder;
        rig.Science("run");
        rig.Science("collect");
        var aboard = rig.Science("aboard");
        Check.Equal(new[] { "box" }, aboard.Rows("subjects").Select(row => row["part_id"]).Distinct().ToList());
        Check.Equal(new[] { "ready", "spent" }, new[] { InstrumentStates(rig)["heat"], InstrumentStates(rig)["goo"] });
        rig.Checkpoint("save", "full");
        rig.Checkpoint("restore", "full");
        Check.Equal(aboard["subjects"], rig.Science("aboard")["subjects"]);
        Check.Equal(aboard["instruments"], rig.Science("aboard")["instruments"]);
    }

    [Test]
    public static void ALabTakesEachSubjectOnceRestoresInstrumentsAndSendsWhatItMakes()
    {
        var rig = InOrbit(
        [
            .. Capsule,
            .. Radio,
            "lab Large.Crewed.Lab battery below 'crew': 2",
            "power rtg lab side 'symmetry': 8",
        ]);
        rig.Science("run");
        rig.Science("lab");
        rig.Science("lab");
        Check.Near(1.25 * (5 + 10 + 8), rig.Science("aboard").Number("labs.0.data"), 0.01);
        var perDay = rig.Science("aboard").Number("labs.0.science_per_day");
        rig.Call("flight_warp", "{'rate_index': 5}");
        var end = rig.Ut + 4 * 21_600;
        rig.RunUntil(() => rig.Ut > end, 1e6);
        rig.Call("flight_warp", "{'rate_index': 0}");
        Check.Near(4 * perDay, rig.Science("lab").Number("science_earned"), 0.05);
        rig.Science("transmit", "'part_id': 'goo'");
        rig.Science("reset");
        Check.Equal("ready", InstrumentStates(rig)["goo"]);
    }

    [Test]
    public static void ASurveyAtTheSpaceCentreGoesByWhatIsResearched()
    {
        var rig = NewCareer(Normal);
        var survey = rig.Science("survey", "'body': 'Mun'");
        Check.Equal("mysteryGoo@MunSrfLanded", survey.Text("subjects.0.id")!.Substring(0, 23));
        // Goo and a crew report: on the ground in each of 17 biomes, and in low and high space.
        Check.Equal(2 * (17 + 2), survey.Rows("subjects").Count);
        Check.Equal(4 * (10 + 5), survey.Number("places.0.value"));
        Check.Mentions("Astronaut Complex", survey.ToString());
    }

    [Test]
    public static void GatheringUnderWarpTakesEachBiomeAndKeepsTheGooForABetterPlace()
    {
        var rig = InOrbit(["pod mk1pod.v2", "box ScienceBox pod above", Capsule[1], "g sensorGravimeter box side"]);
        rig.Call("science_work", "{'action': 'gather', 'later': [{'body': 'Mun', 'is_landed': true}]}");
        rig.Call("flight_warp", "{'rate_index': 3}");
        rig.RunUntil(() => rig.Ut > 3000, 4000);
        var subjects = rig.Events("flight.science.gathered").ConvertAll(each => each.Text("data.subject")!);
        Check.That(subjects.Distinct().Count(id => id.Contains("gravityScan")) >= 4, string.Join(" ", subjects));
        Check.Equal("ready", InstrumentStates(rig)["goo"]);
    }

    private static Rig InOrbit(string[] parts) => NewCareer(
        Unlocked, Flights.Vessel(Data.Design(parts), "'active': true, 'orbit': {'periapsis': 245000}"));

    private static Dictionary<string, object?> InstrumentStates(Rig rig) =>
        rig.Science("aboard").Rows("instruments").ToDictionary(row => row.Text("part_id")!, row => row["state"]);

    /// <summary>Waits for the work's end.</summary>
    private static JsonObject Science(this Rig rig, string action, string more = "'confirm': true")
    {
        var reply = rig.Call("science", $"{{'action': '{action}', {more}}}");
        while (reply["state"] is "running")
        {
            rig.Run(0.02);
            reply = rig.Call("science_work", "{'action': 'status'}");
        }
        return reply;
    }
}
