using System.Globalization;
using System.IO;
using KspMcp.Core.Hosting;
using KspMcp.Simulator;
using KspMcp.Simulator.Career;
using KspMcp.Tests.Saves;
using static KspMcp.Tests.Career.CareerRigs;

namespace KspMcp.Tests.Career;

public static class ProgressTests
{
    [Test]
    public static void EveryMilestoneOfPlayersSavesPaysWhatItPaidThem()
    {
        var path = Path.Combine(Files.Root, "..", "shared", "career", "truth", "milestones.tsv");
        if (!File.Exists(path)) throw new SkipException("../shared/career/truth is absent");
        var rows = File.ReadAllLines(path).Skip(1).Select(line => line.Split('\t')).ToList();
        Check.Equal(123, rows.Count);
        foreach (var row in rows)
        {
            double Figure(int column) => double.Parse(row[column], CultureInfo.InvariantCulture);
            var reward = WireName.Parse<Feat>(row[0]) is { } feat
                ? Milestones.RewardOf(feat, StockData.World(row[1]).Body, isHome: row[1] == "Kerbin")
                : Milestones.RecordReward;
            var what = $"{row[0]} at {row[1]}";
            Check.Near(Figure(3), reward.Funds * Figure(6), 1, what);
            // The game's message rounds these.
            Check.Near(Figure(4), reward.Science * Figure(7), 1, what);
            Check.Near(Figure(5), reward.Reputation * Figure(8), 0.51, what);
        }
    }

    [Test]
    public static void AFirstHopIsPaidForEarnsItsRecordsAndTeachesItsPilot()
    {
        var rig = NewCareer();
        rig.Launch(Hopper);
        var cost = Data.ToCraft(Hopper).Parts().Sum(part => part.Cost);
        Check.Equal(25_000 - cost, rig.Career().Number("funds"));
        Hop(rig);
        // The first launch and the landing; four marks of altitude, three of speed and two of distance.
        var earned = 1600 + 1600 + 9 * 9600;
        var distance = Refund.DistanceFrom(StockData.World("Kerbin").SpaceCenter!.Pad, rig.Vessel!.Dynamics);
        Check.Between(3000, 10_000, distance);
        Check.Equal(25_000 - cost + earned, rig.Career().Number("funds"));

        rig.Call("flight_recover", "{'confirm': true}");
        var status = rig.Career();
        Check.Between(0.7 * cost, cost, status.Number("funds") - (25_000 - cost + earned + 1600), "the refund");
        Check.Equal(new[] { "flight", "first_launch", "landing", "crew_recovery" }, status.At("milestones.Kerbin"));
        var pilot = rig.Career("crew").Rows("crew")[0];
        Check.Equal(new object[] { "available", 1 }, new[] { pilot["status"], pilot["experience"] });
    }

    [Test]
    public static void ARevertAndACheckpointBringTheWholeCareerBack()
    {
        using var pad = new Scratchpad();
        var rig = NewCareer("'difficulty': 'normal', 'science': 5");
        rig.Simulation.Host.Files.Root = pad.Folder;
        var fresh = Standing(rig);
        rig.Checkpoint("save", "fresh");
        rig.Career("research", "basicRocketry");
        var researched = Standing(rig);
        rig.Launch(Hopper);
        var launched = Standing(rig);
        rig.Call("flight_stage");
        rig.Run(10);
        Check.That(Standing(rig) != launched, "the flight has earned something");
        rig.Game("revert_to_launch");
        Check.Equal(launched, Standing(rig));
        rig.Game("revert_to_editor");
        Check.Equal(researched, Standing(rig));
        rig.Checkpoint("restore", "fresh");
        Check.Equal(fresh, Standing(rig));
    }

    [Test]
    public static void HardAllowsNoWayBackAndItsDeadStayDead()
    {
        var rig = NewCareer("'difficulty': 'hard'");
        rig.Launch(Hopper);
        Check.Refused("cannot_revert", () => rig.Game("revert_to_launch"));
        Check.Equal("dead", StatusAfterACrash(rig));
        Check.That(rig.Career().Number("reputation") < 0, "a death costs reputation");
    }

    [Test]
    public static void OnNormalTheDeadAreMissingAndThenComeBack()
    {
        var rig = NewCareer();
        rig.Launch(Hopper);
        Check.Equal("missing", StatusAfterACrash(rig));
        rig.Game("enter_space_center");
        rig.Simulation.Host.Flight.SetWarp(WarpMode.Rails, 7);
        rig.Run(0.1);
        Check.Equal("available", rig.Career("crew").Text("crew.0.status"));
    }

    [Test]
    public static void AFlagOnMinmusAndAnOrbitOfHomeMakeLevelTwo()
    {
        Milestone[] trip = [new(Feat.Orbit, "Kerbin"), new(Feat.Landing, "Minmus"), new(Feat.FlagPlant, "Minmus")];
        Check.Equal(8.25, Experience.Of(trip, "Kerbin"));
        Check.Equal(new[] { 0, 1, 2, 5 }, new[] { 1.9, 2, 8.25, 64 }.Select(Experience.LevelOf));
    }

    [Test]
    public static void TheRefundFallsFrom98PercentToATenthAtTheAntipode()
    {
        Check.Near(0.98, Refund.ShareAt(0, 600_000), 1e-9);
        Check.Near(0.1, Refund.ShareAt(Math.PI * 600_000, 600_000), 1e-9);
    }

    private static string Standing(Rig rig) => rig.Simulation.Host.Programme.Write().ToString();

    private static void Hop(Rig rig)
    {
        rig.Call("flight_set_controls", "{'sas': true}");
        rig.Call("flight_stage");
        rig.Run(20);
        rig.RunUntil(() => rig.State.VerticalSpeed < 0);
        rig.Call("flight_stage");
        rig.RunUntil(() => rig.Vessel!.Dynamics.IsAtRest);
    }

    private static string? StatusAfterACrash(Rig rig)
    {
        rig.Call("flight_stage");
        rig.RunUntil(() => rig.Vessel is null);
        return rig.Career("crew").Text("crew.0.status");
    }
}
