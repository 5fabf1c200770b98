using KspMcp.Tests.Guidance;
using KspMcp.Tests.Saves;

namespace KspMcp.Tests.Mining;

public static class PlantTests
{
    private const string Flats = "'latitude': 0, 'longitude': -20";
    private const string Drill = "{'part_id': 'drill', 'recipe': 0}";
    private const string Cooled = "radiator foldingRadMed converter side 'symmetry': 2";
    private const string Powered = "power rtg converter side 'symmetry': 8, 'height': 0.6, 'angle': 20";

    // A Drill-O-Matic's units a second from pure ore, and the share of that with no engineer and with one of 5 stars.
    private const double DrillRate = 1.5, Unskilled = 0.05, Skilled = 1.25;

    [Test("Jebediah", Unskilled), Test("Bill", Skilled)]
    public static void ADrillMinesByTheOreAndTheEngineerAtAnyWarp(string kerbal, double skill)
    {
        var rig = Drilling(Miner(Cooled, Powered, "cell FuelCellArray pod side"), kerbal, "cell");
        Warp(rig, 600);
        var ore = rig.Call("mining").Number("ore");
        foreach (var seconds in new[] { 5.0, 200 })
        {
            var (before, began) = (Held(rig, "Ore"), rig.Ut);
            if (seconds < 10) rig.Run(seconds);
            else Warp(rig, seconds);
            Near(DrillRate * skill * ore, (Held(rig, "Ore") - before) / (rig.Ut - began), 0.02 * skill * ore);
        }
        That(Held(rig, "LiquidFuel") < 180 == (skill == Skilled), "the fuel cell burns only what is needed");
    }

    [Test]
    public static void ADrillWithNoRadiatorShutsItselfDownAndTheAnalysisSaysSo()
    {
        var rig = Drilling(Miner(Powered));
        Warp(rig, 2000);
        Equal(0, rig.Call("mining").Rows("converters").Sum(row => ((List<object?>)row["running"]!).Count));
        That(Warnings(Miner(Powered)).Contains("plant_overheats"), "it is warned of");
        That(!Warnings(Miner(Cooled, Powered)).Exists(code => code is "plant_overheats" or "drill_too_high"), "cooled");
    }

    [Test]
    public static void AShortDrillGetsNothingAndTheAnalysisSaysSo()
    {
        var miner = Miner(Cooled, Powered).Replace("RadialDrill", "MiniDrill");
        var rig = Drilling(miner);
        Warp(rig, 600);
        Equal(0.0, Held(rig, "Ore"));
        That(Warnings(miner).Contains("drill_too_high"), "it is warned of");
    }

    [Test]
    public static void APlantThatRunsAndTheOreThatIsKnownOutlastACheckpointAndReachARehearsal()
    {
        using var pad = new Scratchpad();
        var rig = Drilling(Miner(Cooled, Powered, "scanner SurfaceScanner pod side"));
        rig.Simulation.Host.Files.Root = pad.Folder;
        rig.Call("mining", "{'action': 'scan'}");
        rig.Run(1);
        var ore = rig.Call("mining").Number("ore");
        rig.Checkpoint("save");
        rig.Checkpoint("restore");
        rig.Settle();
        var rehearsal = new Rig();
        rehearsal.Call("sim_restore", new JsonObject { ["snapshot"] = rig.Call("game_snapshot"), ["seed"] = 3 });
        rehearsal.Settle();
        Equal(ore, rig.Call("mining").Number("ore"));
        foreach (var each in new[] { rig, rehearsal })
        {
            var before = Held(each, "Ore");
            each.Run(5);
            That(Held(each, "Ore") > before && each.Call("mining")["analysed"] is true, "it goes on");
        }
    }

    [Test]
    public static void OreIsShownOnlyAsFarAsItHasBeenScanned()
    {
        const string place = "{'body': 'Minmus', 'terrain_at': [{'latitude': 0, 'longitude': -20}], 'ore': true}";
        var rig = Landed(Miner(Cooled), "Bill");
        Equal(null, rig.Call("flight_bodies", place).Rows("ore")[0]["abundance"]);
        Equal(null, rig.Call("mining")["ore"]);
        Equal(0, rig.Call("game_snapshot").Rows("ore.biomes").Count);
        rig.Simulation.Host.Programme.Ore.Survey(rig.State.Body);
        var mean = rig.Simulation.Host.Mining.MeanOre(rig.State.Body, rig.Call("mining").Text("biome")!);
        Near(mean, rig.Call("flight_bodies", place).Number("ore.0.abundance"), 1e-4);
    }

    private static string Miner(params string[] more) => Data.Design(
    [
        "pod mk1pod.v2",
        "converter MiniISRU pod below",
        "tank fuelTank converter below",
        "drill RadialDrill tank side 'symmetry': 2, 'height': 0.6",
        "leg landingLeg1 tank side 'symmetry': 4, 'angle': 45, 'height': -0.8",
        "ore RadialOreTank tank side 'symmetry': 2, 'angle': 90",
        .. more,
    ]);

    private static Rig Landed(string craft, string crew) => Flights.With(
        seed: 1,
        Flights.Vessel(craft, $"'active': true, 'crew': ['{crew} Kerman'], 'body': 'Minmus', 'landed': {{{Flats}}}"));

    private static Rig Drilling(string craft, string crew = "Bill", string? cell = null)
    {
        var rig = Landed(craft, crew);
        var recipes = cell is null ? Drill : $"{Drill}, {Drill.Replace("drill", cell)}";
        for (var order = 0; order < 2; order++)
        {
            rig.Call("mining", $"{{'action': 'run', 'recipes': [{recipes}]}}");
            rig.Run(7);
        }
        return rig;
    }

    private static void Warp(Rig rig, double seconds)
    {
        var end = rig.Ut + seconds;
        rig.Call("flight_warp", new JsonObject { ["to_ut"] = end });
        rig.RunUntil(() => rig.Ut >= end, 2 * seconds);
    }

    private static double Held(Rig rig, string resource) =>
        rig.Call("flight_state").Number($"resources.{resource}.amount");

    private static List<string?> Warnings(string craft) =>
        Rig.Built(craft).Call("editor_analyze").Rows("warnings").ConvertAll(row => row.Text("code"));
}
