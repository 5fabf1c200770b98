using KspMcp.Core.Config;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Parts;
using KspMcp.Simulator;
using KspMcp.Simulator.Stock;

namespace KspMcp.Tests.Crafts;

/// <summary>Nodes that the game keeps off until the player turns them on, and nodes that a variant moves.</summary>
public static class SwitchedNodeTests
{
    [Test("fairingSize1")]
    [Test("fairingSize1p5")]
    [Test("fairingSize2")]
    [Test("fairingSize3")]
    [Test("fairingSize4")]
    public static void AFairingHangsByItsTopAndEnclosesItsPayload(string kind)
    {
        var craft = Data.Build("core probeStackSmall", $"fairing {kind} core below", "tank fuelTank fairing below");
        var fairing = craft.Require("fairing");
        Equal("top", fairing.Node);
        Equal("bottom", craft.Require("tank").ParentNode);
        That(FairingShell.Encloses(fairing, craft.Root!), "the core is inside");
        Equal("False", Module(craft, "ModuleStructuralNodeToggle")["showNodes"]);
    }

    [Test]
    public static void NoFairingOrPlateIsPlacedByANodeThatIsOff()
    {
        var all = Expansions.CatalogueWith(Expansions.All).Parts;
        var switched = all.Where(part => part.Module<NodeSwitchInfo>() is not null && part.Category != "Robotics");
        var compared = 0;
        foreach (var kind in switched)
        {
            var craft = Data.Build("upper fuelTank", $"it {kind.Name} upper below", "lower fuelTank it below");
            Equal(new[] { kind.Name, "top" }, new[] { kind.Name, craft.Require("it").Node });
            Equal(new[] { kind.Name, "bottom" }, new[] { kind.Name, craft.Require("lower").ParentNode });
            compared++;
        }
        Equal(10, compared);
    }

    [Test]
    public static void ACraftThatNamesAnInterstageNodeIsWrittenWithItSwitchedOn()
    {
        const string OnTruss = "'parent_attach_node': 'bottom', 'attach_node': 'interstage06b'";
        var craft = Data.Build("core probeStackSmall", $"fairing fairingSize1 core {OnTruss}");
        Equal("interstage06b", craft.Require("fairing").Node);
        That(FairingShell.Encloses(craft.Require("fairing"), craft.Root!), "the core is inside");
        Equal("True", Module(craft, "ModuleStructuralNodeToggle")["showNodes"]);

        var asReleased = CraftFileWriter.Write(craft).Replace("showNodes = True", "");
        var loaded = CraftFileReader.Read(asReleased, StockData.Catalogue);
        Equal("True", Module(loaded, "ModuleStructuralNodeToggle")["showNodes"]);
    }

    [Test]
    public static void NoExampleUsesAnInterstageNode()
    {
        var fairings = new[] { "three_relays", "mun_two_ships" }
            .SelectMany(name => Data.ToCraft(Files.Example(name)).Parts())
            .Where(part => part.Info.IsFairing);
        Equal(new[] { false, false }, fairings.Select(SwitchedNodes.UsesInterstage));
    }

    [Test]
    public static void AnEngineBelowAPlateTakesTheSetThatIsOn()
    {
        var craft = Data.Build("plate EnginePlate2", "engine liquidEngine3.v2 plate below");
        Equal("N1_1", craft.Require("engine").ParentNode);
        Equal("0", Module(craft, "ModuleDynamicNodes")["NodeSetIdx"]);
    }

    [Test]
    public static void NamingANodeOfAPlateSwitchesItsSetOn()
    {
        var craft = Data.Build(
            "plate EnginePlate2",
            "first liquidEngine3.v2 plate 'parent_attach_node': 'N3_2'",
            "second liquidEngine3.v2 plate below");
        Equal("N3_1", craft.Require("second").ParentNode);
        Equal("2", Module(craft, "ModuleDynamicNodes")["NodeSetIdx"]);
    }

    [Test]
    public static void APlateFromAFileIsSwitchedToTheSetThatAnEditFills()
    {
        var written = CraftFileWriter.Write(Data.Build("plate EnginePlate2"));
        var onFourthSet = written.Replace("= ModuleDynamicNodes", "= ModuleDynamicNodes\nNodeSetIdx = 3");
        var craft = CraftFileReader.Read(onFourthSet, StockData.Catalogue);
        Equal("3", Module(craft, "ModuleDynamicNodes")["NodeSetIdx"]);

        var engine = new CraftPart("engine", StockData.Catalogue.Require("liquidEngine3.v2"));
        new Mount { Place = Place.Below, Snap = true }.Apply(engine, craft.Root!, craft.Mode);
        Equal("0", Module(craft, "ModuleDynamicNodes")["NodeSetIdx"]);
    }

    [Test]
    public static void AStageHangsWhereThePlatesVariantPutsItsBottom()
    {
        double Drop(string settings)
        {
            var craft = Data.Build($"plate EnginePlate2 {settings}", "tank fuelTank plate below");
            var tank = craft.Require("tank");
            return craft.Root!.Position.Y - tank.ToCraft(tank.StackNode("top")!.Position).Y;
        }

        Near(3.75, Drop(""), 1e-9);
        Near(0.625, Drop("'variant': 'Short'"), 1e-9);
    }

    [Test]
    public static void ATubeIsStackedByItsOuterNodes()
    {
        var craft = Data.Build("upper fuelTank", "tube Tube1 upper below", "lower fuelTank tube below");
        Equal(new[] { "top2", "bottom2" }, new[] { craft.Require("tube").Node, craft.Require("lower").ParentNode });
    }

    private static ConfigNode Module(Craft craft, string name) => ConfigParser.Parse(CraftFileWriter.Write(craft))
        .Blocks("PART")
        .SelectMany(part => part.Blocks("MODULE"))
        .Single(module => module["name"] == name);
}
