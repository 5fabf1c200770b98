using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Simulator;
using KspMcp.Tests.Editor;
using static KspMcp.Tests.Support.Data;

namespace KspMcp.Tests.Crafts;

/// <summary>Mirror symmetry, and wings and wheels that are placed by relation.</summary>
public static class MirrorTests
{
    private const string Mirror = "'symmetry': 'mirror'";
    private const string Body = "body MK1Fuselage";
    private const string Wing = "wing deltaWing body right 'up': -0.3, 'dihedral': 5, " + Mirror;

    private static readonly string[] Aircraft =
    [
        Body,
        Wing,
        "elevon elevon3 wing back 'right': -0.9, " + Mirror,
        "main SmallGearBay wing bottom 'right': -0.6",
        "nose SmallGearBay body bottom 'forward': 0.8",
        "fin R8winglet body top",
    ];

    [Test("Aeris_3A", 10)]
    [Test("Dynawing", 60)]
    public static void MirrorImagesAreTurnedAsTheGameTurnsThem(string name, int atLeast)
    {
        var craft = Files.RealCraft(name);
        var pairs = craft.Parts().Where(part => Symmetry.MirrorImage(part) is not null).ToList();
        That(pairs.Count >= atLeast, $"{pairs.Count} parts are mirrored");
        var mirror = Likeness.Across(craft.Root!);
        foreach (var part in pairs)
        {
            var image = Symmetry.MirrorImage(part)!;
            Near(0, (mirror.Of(part.Position) - image.Position).Length, 0.01);
            Near(0, Angle(mirror.Of(part, part.Rotation), image.Rotation), 0.01);
        }
    }

    [Test("wing", "deltaWing_4294815718")]
    [Test("wing.2", "deltaWing_4294605372")]
    [Test("elevon", "elevon3_4294815638")]
    [Test("elevon.2", "elevon3_4294605286")]
    [Test("main", "SmallGearBay_4294815570")]
    [Test("main.2", "SmallGearBay_4292534180")]
    public static void PartsPlacedByRelationLieAsTheAerisOwn(string id, string realId)
    {
        var real = Files.RealCraft("Aeris_3A");
        var model = real.Require(realId);
        var built = In("SPH", Aircraft);
        var part = built.Require(id);
        Near(0, Angle(part.Rotation, model.Rotation), 0.01);
        var error = part.Position - built.Root!.Position - (model.Position - real.Root!.Position);
        Near(0, error.Across(Vec3.UnitZ).Length, 0.25);
    }

    [Test("SPH", 0, 1, 0)]
    [Test("VAB", 0, 0, -1)]
    public static void AnAircraftIsTheRightWayUp(string mode, int x, int y, int z)
    {
        var craft = In(mode, Aircraft);
        var up = new Vec3(x, y, z);
        var forward = craft.Root!.Rotation * Vec3.UnitY;
        Equal(9, craft.Parts().Count);
        foreach (var gear in craft.Parts().Where(part => part.Info.IsLandingGear))
        {
            Near(1, (gear.Rotation * Vec3.UnitY).Dot(up), 1e-9);
            Near(1, (gear.Rotation * Vec3.UnitZ).Dot(forward), 1e-9);
            That((gear.Position - craft.Root.Position).Dot(up) < 0, "the gear is underneath");
        }
        foreach (var wing in craft.Parts().Where(part => part.Info.Wing is not null))
            Near(1, (wing.Rotation * Vec3.UnitY).Dot(forward), 1e-9);
        var fin = craft.Require("fin");
        Near(1, (fin.ToCraft(-Vec3.UnitX) - fin.Position).Dot(up), 1e-9);
        Near(0, Craft.CenterOfMass(craft.Parts()).X, 1e-9);
    }

    [Test("SPH", "MK1Fuselage", "roverWheel1")]
    [Test("SPH", "MK1Fuselage", "GearFixed")]
    [Test("SPH", "roverBody.v2", "roverWheel2")]
    [Test("VAB", "Rockomax8BW", "wheelMed")]
    public static void WheelsStandLevelWithTheirHubsOutward(string mode, string body, string wheel)
    {
        var craft = In(
            mode,
            $"body {body}",
            $"front {wheel} body right 'forward': 0.5, {Mirror}",
            $"back {wheel} body left 'forward': -0.5, {Mirror}");
        var wheels = craft.Root!.Children;
        Equal(4, wheels.Count);
        foreach (var each in wheels)
        {
            Near(1, (each.Rotation * Vec3.UnitY).Y, 1e-9);
            Near(-Math.Sign(each.Position.X), (each.Rotation * Vec3.UnitX).X, 1e-9);
            Near(wheels[0].Position.Y, each.Position.Y, 1e-9);
        }
        Near(1, craft.Require("front.2").Position.Z - craft.Require("back").Position.Z, 1e-9);
    }

    [Test]
    public static void AWheelOnASideInTheHangarIsUpright() =>
        Near(1, (In("SPH", Body, "a roverWheel1 body side").Require("a").Rotation * Vec3.UnitY).Y, 1e-9);

    [Test]
    public static void IncidenceRaisesBothLeadingEdges()
    {
        var craft = In("SPH", Body, $"wing sweptWing body right 'incidence': 3, {Mirror}");
        foreach (var wing in craft.Root!.Children)
            Near(Math.Sin(3 * Scalar.Degree), (wing.Rotation * Vec3.UnitY).Y, 1e-9);
    }

    [Test]
    public static void AMirrorTakesTheOtherNodeOfACoupler()
    {
        var craft = In("SPH", "body mk2.1m.Bicoupler", $"jet JetEngine body below {Mirror}");
        That(craft.Root!.Children.All(Joints.IsSnapped), "both engines sit on nodes");
        Equal(2, craft.Root.Children.Select(part => part.ParentNode).Distinct().Count());
    }

    [Test]
    public static void MirrorsSurviveBothFormats()
    {
        var text = CraftFileWriter.Write(In("SPH", Aircraft));
        Equal(6, text.Split('\n').Count(line => line.Trim() == "symMethod = Mirror"));
        var fromFile = CraftFileReader.Read(text, StockData.Catalogue);
        var fromJson = ToCraft(CraftJsonWriter.Write(fromFile).ToString());
        foreach (var id in new[] { "wing", "elevon", "main" })
            Equal($"{id}.2", Symmetry.MirrorImage(fromJson.Require(id))?.Id);
    }

    [Test("{'op': 'move', 'part_id': 'wing.2', 'offset': [0.1, 0.2, -0.3]}")]
    [Test("{'op': 'rotate', 'part_id': 'wing', 'axis': 'x', 'degrees': 10}")]
    [Test("{'op': 'rotate', 'part_id': 'main', 'axis': 'z', 'degrees': 10}")]
    [Test("{'op': 'reattach', 'part_id': 'main', 'parent_id': 'body', 'place': 'bottom', 'right': 0.4}")]
    [Test("{'op': 'reattach', 'part_id': 'elevon', 'parent_id': 'wing', 'place': 'back', 'right': 1}")]
    [Test("{'op': 'add', 'id': 'a', 'part': 'R8winglet', 'parent_id': 'wing.2', 'place': 'top', 'right': -1}")]
    [Test("{'op': 'add', 'id': 'a', 'part': 'basicFin', 'parent_id': 'wing', 'place': 'top', " + Mirror + "}")]
    [Test("{'op': 'add', 'id': 'a', 'part': 'basicFin', 'parent_id': 'body', 'place': 'left', " + Mirror + "}")]
    public static void AnEditKeepsBothSidesAlike(string operation)
    {
        var rig = Rig.Built(Json("SPH", Aircraft));
        var before = CraftJsonWriter.Write(rig.CurrentCraft()).ToString();
        rig.Edit(operation);
        var craft = rig.CurrentCraft();
        That(CraftJsonWriter.Write(craft).ToString() != before, "the craft has changed");
        var mirror = Likeness.Across(craft.Root!);
        foreach (var part in craft.Parts().Where(part => part.Id is not ("body" or "nose" or "fin")))
        {
            Equal(2, Symmetry.Family(craft, part).Count);
            var image = Symmetry.MirrorImage(part)!;
            Near(0, (mirror.Of(part.Position) - image.Position).Length, 1e-4);
            Near(0, Angle(mirror.Of(part, part.Rotation), image.Rotation), 1e-4);
        }
    }

    [Test("invalid_attachment", "centre line", "a SmallGearBay body bottom " + Mirror)]
    [Test("invalid_attachment", "centre line", "a JetEngine body below " + Mirror)]
    [Test("invalid_attachment", "off the edge", "a SmallGearBay body bottom 'forward': 3")]
    [Test("invalid_attachment", "too far", "a SmallGearBay body bottom 'up': -3")]
    [Test("invalid_attachment", "mixes two ways", "a deltaWing body right 'height': 0.2")]
    [Test("invalid_attachment", "mixes two ways", "a deltaWing body side 'forward': 0.2")]
    [Test("invalid_attachment", "no dihedral", "a SmallGearBay body bottom 'dihedral': 3")]
    [Test("invalid_argument", "or mirror", "a deltaWing body right 'symmetry': 'both'")]
    public static void ABadPlaceIsRefusedWithItsMend(string code, string mentions, string part) =>
        Refused(code, () => In("SPH", Body, part), mentions);

    private static string Json(string mode, string[] parts) =>
        Design(parts).Replace("'name': 'Test'", $"'name': 'Test', 'editor_mode': '{mode}'");

    private static Craft In(string mode, params string[] parts) => ToCraft(Json(mode, parts));

    private static double Angle(Quat one, Quat other) => (one * other.Inverse).RotationVector.Length;
}
