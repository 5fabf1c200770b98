using KspMcp.Core.Hosting;
using KspMcp.Tests.Guidance.Rendezvous;

namespace KspMcp.Tests.Guidance.Docking;

public static class ClawTests
{
    private const string Dock = "'profile': 'dock', 'target': 'Hulk'";
    private const string Empty = "'resources': {'LiquidFuel': 0, 'Oxidizer': 0}";

    private static readonly Dictionary<string, string[]> Targets = new()
    {
        ["a lighter probe"] = ["core probeCoreOcto.v2", $"store fuelTankSmall core below {Empty}"],
        ["a heavier stage"] =
        [
            "core probeStackLarge",
            $"store Rockomax64.BW core below {Empty}",
            "motor engineLargeSkipper.v2 store below",
            "fin deltaWing store side 'symmetry': 4",
        ],
        ["a capsule"] =
            ["core mk1pod.v2", "chute parachuteSingle core above", $"store miniFuelTank core below {Empty}"],
        ["a lander"] = Flights.MoonLander,
    };

    [Test("a lighter probe", "GrapplingDevice", 1), Test("a heavier stage", "GrapplingDevice", 2)]
    [Test("a capsule", "smallClaw", 3), Test("a lander", "smallClaw", 4)]
    public static void AVesselWithNoPortIsGrabbedRefuelledAndLetGo(string target, string claw, int seed)
    {
        var rig = Beside(Targets[target], claw, seed);
        var bumps = new HashSet<string>();
        var fleet = rig.Simulation.Host.Sky.Fleet;
        rig.Achieve(Dock, _ => bumps.UnionWith(fleet.Impacts.Select(each => $"{each.First.Id} on {each.Second.Id}")));
        Equal(Array.Empty<string>(), bumps);
        var sections = VesselSection.Of(rig.Vessel!.Describe());
        Equal(new[] { "Hulk", "Test" }, sections.Select(section => section.Name).OrderBy(name => name));

        var moved = rig.Vessels("'action': 'refuel', 'from': 'Test', 'to': 'Hulk'");
        That(target == "a lander" || moved.Number("moved.LiquidFuel") > 10, "fuel has passed through the claw");
        rig.Vessels("'action': 'undock', 'keep': 'claw'");
        rig.Run(20);
        Equal(new[] { "Hulk", "Test" }, fleet.Vessels.Select(vessel => vessel.Name).OrderBy(name => name));
        Equal("Test", rig.Vessel!.Name);
        Equal(0, fleet.Vessels.SelectMany(each => each.Describe().Parts()).Count(part => part.DockedAs is not null));
        Equal(1, rig.Events("flight.docked").Count);
        Equal(0, rig.Events("flight.part_lost").Count);
    }

    [Test]
    public static void AClawThatIsNotArmedOnlyBumps()
    {
        var rig = Beside(Targets["a heavier stage"], "GrapplingDevice", seed: 0);
        rig.Call("flight_guidance_start", $"{{'confirm': true, {Dock}}}");
        rig.Run(5);
        rig.Call("flight_part_action", "{'part_id': 'claw', 'action': 'Disarm'}");
        rig.RunUntil(() => rig.Simulation.Host.Sky.Fleet.Impacts.Count > 0);
        rig.Run(5);
        Equal(0, rig.Events("flight.docked").Count);
    }

    private static Rig Beside(string[] target, string claw, int seed)
    {
        var catcher = Flights.Ferry.Select(part => part.Replace("port dockingPort2", $"claw {claw}"));
        const string orbit = "'orbit': {'periapsis': 100000";
        return Flights.With(
            seed,
            Flights.Vessel(Data.Design([.. catcher]), $"'active': true, {orbit}}}"),
            Flights.Vessel(Data.Design(target), $"'name': 'Hulk', {orbit}, 'mean_anomaly': 0.003}}"));
    }
}
