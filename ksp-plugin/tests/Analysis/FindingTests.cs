using KspMcp.Core.Analysis;
using KspMcp.Core.Hosting;

namespace KspMcp.Tests.Analysis;

public static class FindingTests
{
    // A craft's lines are joined by semicolons, since an attribute can take only a constant.
    private const string Capsule =
        "pod mk1pod.v2; chute parachuteSingle pod above; release Decoupler.1 pod below; tank fuelTank release below";

    private const string Swivel = "; engine liquidEngine2.v2 tank below";
    private const string Rocket = Capsule + Swivel + "; fin basicFin tank side 'symmetry': 4, 'height': -0.7";
    private const string OnInterstage = Capsule + "; inter Decoupler.1 tank below";

    private const string Puller = Capsule + "; more fuelTank.long tank below"
        + "; thud radialLiquidEngine1-2 pod side 'symmetry': 2; line fuelLine tank side 'target_id': 'thud'";

    private const string WingsInFront = "core probeCoreOcto.v2; tank fuelTank.long core below"
        + "; wing wingConnector tank side 'symmetry': 4, 'height': 0.5"
        + "; more fuelTank.long tank below; engine liquidEngine more below";

    private const string AllInOneStage =
        "pod mk1pod.v2; chute parachuteSingle pod above 'stage': 0; srb solidBooster.v2 pod below 'stage': 0";

    private const string BoostersDroppedFirst = Rocket + "; mount radialDecoupler tank side 'symmetry': 2, 'stage': 5"
        + "; srb solidBooster.v2 mount side 'stage': 3";

    private const string TankAsRoot =
        "tank fuelTank" + Swivel + "; release Decoupler.1 tank above; pod mk1pod.v2 release above";

    private const string CrowdedBoosters =
        Rocket + "; srb solidBooster.v2 tank side 'symmetry': 8; more solidBooster.v2 tank side 'angle': 10";

    private const string EmptySeparationMotor = Rocket + "; mount radialDecoupler tank side"
        + "; srb solidBooster.v2 mount side; kick sepMotor1 srb side 'resources': {'SolidFuel': 0}";

    private const string Dry = "'resources': {'LiquidFuel': 0, 'Oxidizer': 0}";
    private const string Launcher = "; release Decoupler.1 tug below; tank fuelTank release below" + Swivel;

    [Test]
    public static void AnOrdinaryCapsuleOnARocketHasNone() => Equal(new string[0], Findings(Rocket));

    [Test("no_command_module", null!, "tank fuelTank" + Swivel)]
    [Test("no_pilot", "pod", "pod mk1pod.v2 'crew': 0")]
    [Test("missing_stage", "engine", Capsule + Swivel + " 'stage': -1")]
    [Test("no_thrust", null!, "pod mk1pod.v2; srb solidBooster.v2 pod below 'stage': -1")]
    [Test("no_propellant", "engine", OnInterstage + "; engine liquidEngine2.v2 inter below")]
    [Test("no_propellant", "kick", EmptySeparationMotor)]
    [Test("separation_without_engine", "inter", OnInterstage + "; srb solidBooster.v2 inter below")]
    [Test("low_twr", "engine", Capsule + "; engine liquidEngine3.v2 tank below")]
    [Test("thrust_off_center", "srb", Capsule + "; srb solidBooster1-1 tank side")]
    [Test("thrust_above_center_of_mass", "thud", Puller)]
    [Test("will_flip", "engine", WingsInFront)]
    [Test("cannot_steer", "srb", "core probeCoreOcto2.v2; srb solidBooster.v2 core below")]
    [Test("charge_runs_out", "core", "core probeCoreOcto.v2; tank fuelTank core below" + Swivel)]
    [Test("charge_runs_out", "ion", "pod mk1pod.v2; tank xenonTank pod below; ion ionEngine tank below")]
    [Test("no_way_to_land_crew", "pod", "pod mk1pod.v2; srb solidBooster.v2 pod below")]
    [Test("no_way_to_land_crew", "pod", "pod mk1-3pod; chute radialDrogue pod side")]
    [Test("hatch_blocked", "side.2", Rocket + "; side parachuteRadial pod side 'symmetry': 4")]
    [Test("parachute_with_engine", "chute", AllInOneStage)]
    [Test("engine_dropped_before_firing", "srb", BoostersDroppedFirst)]
    [Test("control_dropped", "pod", TankAsRoot)]
    [Test("parts_overlap", "srb", CrowdedBoosters)]
    public static void EachFaultIsFoundAndNamesItsPart(string code, string? part, string craft)
    {
        bool NamesPart(JsonObject finding) => part is null || ((List<object?>)finding["part_ids"]!).Contains(part);
        var findings = Findings(craft);
        That(
            findings.Exists(finding => finding.Text("code") == code && NamesPart(finding)),
            $"{JsonWriter.Write(findings)} has {code} for {part}");
    }

    [Test("errors", "pod mk1pod.v2; tank fuelTank pod below " + Dry + "; tug liquidEngine2.v2 tank below")]
    [Test("warnings", "pod mk1pod.v2; dry fuelTank pod below " + Dry + "; tug liquidEngine3.v2 dry below" + Launcher)]
    [Test("warnings", "pod mk1pod.v2; port dockingPort2 pod above; tug liquidEngine3.v2 pod below" + Launcher)]
    [Test("errors", "pod mk1pod.v2; tug liquidEngine3.v2 pod below" + Launcher)]
    [Test("errors", "pod mk1pod.v2; tug solidBooster.v2 pod below 'resources': {'SolidFuel': 0}" + Launcher)]
    public static void AnEngineWithoutFuelIsOnlyWarnedOfIfItCanBeRefuelledFirst(string list, string craft)
    {
        var validation = Rig.Built(Data.Design(Lines(craft))).Call("editor_validate");
        Equal(1, validation.Rows(list).Count(finding => finding.Text("code") == "no_propellant"));
        Equal(list == "warnings", validation["valid"]);
    }

    [Test]
    public static void AFuelledSeparationMotorIsFedOnThePieceThatLeaves()
    {
        var craft = EmptySeparationMotor.Replace("'SolidFuel': 0", "'SolidFuel': 1");
        That(!Findings(craft).Exists(finding => finding.Text("code") == "no_propellant"), "every engine is fed");
    }

    [Test]
    public static void ValidationAsksOnceWhetherEachOfTheCraftsOwnPartsIsUnlocked()
    {
        var asked = new List<string>();
        var findings = new Validation(Data.Build(Lines(Rocket)), SaveRules.Sandbox).Findings(part =>
        {
            asked.Add(part.Name);
            return part.Name != "basicFin";
        });
        Equal("mk1pod.v2 parachuteSingle Decoupler.1 fuelTank liquidEngine2.v2 basicFin", string.Join(" ", asked));
        Equal("part_locked", findings.Single().Code);
        Equal(new[] { "fin", "fin.2", "fin.3", "fin.4" }, findings.Single().PartIds);
    }

    private static string[] Lines(string craft) => [.. craft.Split(';').Select(line => line.Trim())];

    /// <summary>The errors and warnings of both validation and analysis.</summary>
    private static List<JsonObject> Findings(string craft)
    {
        var rig = new Rig();
        var arguments = new JsonObject { ["craft"] = Data.Parse(Data.Design(Lines(craft))) };
        JsonObject[] results = [rig.Call("editor_validate", arguments), rig.Call("editor_analyze", arguments)];
        return [.. results.SelectMany(result => result.Rows("errors").Concat(result.Rows("warnings")))];
    }
}
