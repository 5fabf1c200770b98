using KspMcp.Core.Aero;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.FuelFlow;
using static System.FormattableString;
using static KspMcp.Tests.Support.Data;

namespace KspMcp.Tests.Crafts;

public static class PlacementTests
{
    private const string Pod = "pod mk1pod.v2";
    private const string Tank = "tank fuelTank pod below";

    [Test]
    public static void StackedPartsMeetAtTheirNodes()
    {
        var craft = Build(
            "tank fuelTank 'parent_id': 'pod', 'parent_attach_node': 'bottom', 'attach_node': 'top'",
            Pod,
            "chute parachuteSingle pod above");
        Near(50, craft.Root!.Position.Y, 1e-9);
        That(craft.Parts().Skip(1).All(Joints.IsSnapped), "every joint is snapped");
        That(craft.Require("tank").Position.Y < 50, "the tank is below");
        That(craft.Require("chute").Position.Y > 50, "the chute is above");
    }

    [Test("unknown_part", "fuelTank", "a fuelTnk pod below")]
    [Test("unknown_node", "bottom", "a fuelTank 'parent_id': 'pod', 'parent_attach_node': 'botom'")]
    [Test("duplicate_id", "pod", "pod fuelTank pod below")]
    [Test("disconnected", "a", "a fuelTank")]
    [Test("cycle", "a", "a fuelTank a below")]
    [Test("unknown_part_id", "pod", "a fuelTank pd below")]
    [Test("unknown_part_id", "Copies are made last", "a basicFin tank.2 side")]
    [Test("invalid_attachment", "twins: false", "a basicFin tank side 'twins': false, 'symmetry': 2")]
    [Test("invalid_argument", "twins", "a basicFin tank side 'twins': 'no'")]
    [Test("node_occupied", "tank", "a fuelTank pod below")]
    [Test("invalid_argument", "symmetry", "a basicFin tank side 'symmetry': 9")]
    [Test("invalid_argument", "stage", "a basicFin tank side 'stage': 'first'")]
    [Test("invalid_argument", "pairs [height, radius]", "a fairingSize1 tank below 'shell': [[0, 99]]")]
    [Test("invalid_attachment", "side", "a fuelTank tank below 'symmetry': 2")]
    [Test("invalid_attachment", "off the end", "a basicFin tank side 'height': 5")]
    [Test("invalid_attachment", "not both", "a fuelTank tank below 'height': 0")]
    [Test("invalid_attachment", "not both", "a fuelTank tank side 'attach_node': 'top'")]
    [Test("invalid_attachment", "Nothing says how", "a fuelTank tank")]
    [Test("invalid_attachment", "no position", "a fuelTank tank below 'snap_to_node': false")]
    [Test("unknown_action", "decouple", "a Decoupler.1 tank below 'action_groups': {'open': ['abort']}")]
    public static void ABadCraftIsRefusedWithItsMend(string code, string mentions, string part) =>
        Refused(code, () => Build(Pod, Tank, part), mentions);

    [Test("booster"), Test("booster.3")]
    public static void APartWithoutTwinsHangsOnOneCopyAlone(string parent)
    {
        var craft = Build(
            Pod,
            Tank,
            $"rung ladder1 {parent} side 'twins': false",
            "mount radialDecoupler2 tank side 'symmetry': 4",
            "booster fuelTank mount side");
        var rung = craft.Parts().Single(part => part.Info.Name == "ladder1");
        Equal(parent, rung.Parent!.Id);
        Between(0.5, 0.8, (rung.Position - rung.Parent.Position).Length);
    }

    [Test(2)]
    [Test(3)]
    [Test(8)]
    public static void SymmetryCarriesChildrenAndKeepsTheBalance(int count)
    {
        var craft = Build(
            Pod,
            Tank,
            Invariant($"mount radialDecoupler2 tank side 'symmetry': {count}"),
            "booster fuelTank mount side",
            "fin basicFin booster side 'symmetry': 2, 'angle': 90");
        Equal(2 + 4 * count, craft.Parts().Select(part => part.Id).Distinct().Count());
        Equal(Invariant($"mount.{count}"), craft.Require(Invariant($"booster.{count}")).Parent!.Id);
        Equal(2 * count, Symmetry.Family(craft, craft.Require("fin")).Count);
        Near(0, Craft.CenterOfMass(craft.Parts()).Across(Vec3.UnitY).Length, 1e-9);
    }

    [Test]
    public static void CopiedLinksEndOnTheMatchingTwins()
    {
        var craft = Build(
            Pod,
            Tank,
            "mount radialDecoupler2 tank side 'symmetry': 4",
            "booster fuelTank mount side",
            "line fuelLine booster side 'target_id': 'tank', 'angle': 180",
            "strut strutConnector tank side 'target_id': 'booster', 'symmetry': 4, 'height': 0.7");
        Equal("tank", craft.Require("line.3").Target!.Id);
        Equal("booster.3", craft.Require("strut.3").Target!.Id);
    }

    [Test]
    public static void AFairingClosesOverItsPayloadAndKeepsTheAirOffIt()
    {
        var craft = Build(
            "core probeCoreOcto.v2",
            "can fuelTankSmall core below",
            "panel solarPanels5 can side 'symmetry': 4",
            "release Decoupler.1 can below",
            "base fairingSize1 release below",
            "tank fuelTank base below");
        var fairing = craft.Require("base");
        var outside = craft.Parts().Where(part => !FairingShell.Encloses(fairing, part));
        Equal(new[] { "base", "tank" }, outside.Select(part => part.Id));

        // About 9 m² of panels: 1.3 m of payload and a nose, on a 1.25 m base.
        Between(0.07, 0.11, fairing.ExtraMass);

        double Drag() => new AeroModel(craft).Load(Vec3.UnitY * 400, Vec3.Zero, 0.4, 1.2, Vec3.Zero).Force.Length;
        var closed = Drag();
        StagePlan.Fire(craft, fairing.Stage);
        That(Drag() > 2 * closed, "shedding it doubles the drag");
        Equal(0, fairing.ExtraMass);
    }

    [Test]
    public static void AFairingTooNarrowForItsPayloadIsRefused() =>
        Refused("fairing_too_small", () => Build("can Size3SmallTank", "base fairingSize1 can below"), "larger");

    [Test("WorksFine")]
    [Test("GDLV3")]
    [Test("ComSat_Lx")]
    public static void AShellWeighsWhatTheGameWrote(string name)
    {
        var fairing = Files.RealCraft(name).Parts().Single(part => part.Info.IsFairing);
        var written = fairing.ExtraMass;
        FairingShell.Set(fairing, fairing.Shell);
        Near(written, fairing.ExtraMass, 0.02 * written);
    }
}
