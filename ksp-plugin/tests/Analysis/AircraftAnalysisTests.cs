using static KspMcp.Tests.Support.Planes;

namespace KspMcp.Tests.Analysis;

public static class AircraftAnalysisTests
{
    [Test]
    public static void TheFiguresOfASoundAircraftAreBorneOutInFlight()
    {
        var analysis = Analyze(Design("trainer"));
        Equal(0, analysis.Rows("warnings").Count + analysis.Rows("errors").Count);
        That(analysis.Number("aircraft.lift_behind_mass") > 0, "it is stable");

        var rig = OnRunway("trainer");
        var stallSpeed = rig.Achieve(TakeOff).Number("stall_speed");
        Near(1, stallSpeed / analysis.Number("aircraft.stall_speed"), 0.1, "its stall speed over the forecast");
        var speed = analysis.Number("aircraft.cruise_speed");
        var cruise = Invariant($"'profile': 'fly', 'altitude': 3000, 'speed': {speed}");
        rig.Achieve($"{cruise}, 'seconds': 300");
        var before = rig.State.Mass;
        rig.Achieve($"{cruise}, 'seconds': 60");
        var mileage = 60 * rig.State.SurfaceVelocity.Length / (before - rig.State.Mass);
        const double tonnesOfFuel = 1;
        Near(1, mileage * tonnesOfFuel / analysis.Number("aircraft.range"), 0.15, "its range over the forecast");
    }

    [Test("no_intake", "intake")]
    [Test("no_landing_gear", "main,nose")]
    [Test("tips_on_wheels", "nose")]
    [Test("no_engine", "jet")]
    public static void AMissingPartIsNamed(string code, string without) =>
        Mentions(code, Findings(Design("trainer", without.Split(','))));

    [Test]
    public static void MainWheelsFarBehindTheMassKeepItsNoseDown() => Mentions(
        "cannot_rotate", Findings(Design("airliner").Changed("main", "forward", -1.0)));

    [Test]
    public static void WingsFarForwardPutTheLiftAheadOfTheMass()
    {
        var craft = Design("trainer", "fin").Changed("wing", "parent_id", "cockpit");
        That(Analyze(craft).Number("aircraft.lift_behind_mass") < 0, "it is unstable");
        Mentions("lift_ahead_of_mass", Findings(craft));
    }

    private static JsonObject Analyze(JsonObject craft) =>
        new Rig().Call("editor_analyze", new JsonObject { ["craft"] = craft });

    private static string Findings(JsonObject craft)
    {
        var analysis = Analyze(craft);
        return string.Join(" ", analysis.Codes("errors").Concat(analysis.Codes("warnings")));
    }
}
