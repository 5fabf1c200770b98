using KspMcp.Core.Hosting;
using static System.FormattableString;
using static KspMcp.Tests.Comms.Probes;

namespace KspMcp.Tests.Comms;

/// <summary>Guidance with no link. The simulator heeds no stick then, and no part throttle.</summary>
public static class OutOfTouchTests
{
    // Seconds in which a probe that starts in front of the Mun comes to be behind it.
    private const double HalfALap = 1270;

    [Test]
    public static void AProbeTurnsToABurnBeforeItLosesItsLinkAndThenFliesItOnFullThrottle()
    {
        foreach (var seed in new[] { 0, 1, 2 })
        {
            var rig = Linked("", seed, AtTheMun(Probe(), InFront));
            var status = rig.Achieve(Node(HalfALap, "'prograde': 40, 'normal': 50, 'radial': -30"), RequireFairPlay);
            That(!rig.State.Signal.IsLinked, "the burn was out of touch");
            That(status.Number("node_delta_v_left") < 2, $"little is left: {status.Text("reason")}");
        }
    }

    [Test]
    public static void WithNoChanceToTurnItUsesASasModeThatItsCoreHas()
    {
        var rig = Linked(AtTheMun(Probe(Hecs), Behind - 20));
        var status = rig.Achieve(Node(200, "'prograde': -20"), RequireFairPlay);
        That(status.Number("node_delta_v_left") < 1.5, $"little is left: {status.Text("reason")}");
    }

    [Test]
    public static void WithNoSuchModeItBurnsNothingAndSaysWhenTheLinkIsBack()
    {
        var rig = Linked(AtTheMun(Probe(), Behind - 20));
        var status = rig.Fly(Node(60, "'prograde': -20"));
        Equal("no_signal", status.Text("cause"));
        Equal(0.0, status.Number("delta_v_spent"));
        var due = rig.Call("flight_contact").Number("next_ut");
        Mentions(Invariant($"in {due - rig.Ut:F0} s"), status.Text("hint"));
        rig.RunUntil(() => rig.State.Signal.IsLinked);
        Near(due, rig.Ut, 15);
    }

    [Test]
    public static void AChangeOfOrbitGoesOnThroughTheDark()
    {
        var rig = Linked("", 3, AtTheMun(Probe(), InFront));
        rig.Achieve("'profile': 'orbit', 'target_apoapsis': 40000", RequireFairPlay);
        That(rig.Events("flight.link.lost").Count > 0, "it lost its link");
    }

    [Test]
    public static void WhereASignalIsRequiredABurnInTheDarkIsRefused()
    {
        var rig = Linked("'signal_required': true", 0, AtTheMun(Probe(), InFront));
        Refused("no_signal", () => rig.Fly(Node(HalfALap, "'prograde': 40")));
        rig.Achieve(Node(2 * HalfALap, "'prograde': 10, 'normal': 20"));
    }

    [Test]
    public static void AProbeThatMayLandAnywhereLandsInSightOfHome()
    {
        var rig = Linked(AtTheMun(Probe(), InFront + 40, altitude: 14_000));
        rig.Achieve("'profile': 'landing'", RequireFairPlay);
        That(rig.State.Signal.IsLinked, "it has a link where it stands");
    }

    [Test]
    public static void ItStaysInOrbitRatherThanLandOnTheFarSide()
    {
        var rig = Linked(AtTheMun(Probe(), InFront, altitude: 14_000));
        var (_, longitude) = rig.State.Body.CoordinatesOf(-rig.State.Position, rig.Ut);
        var status = rig.Fly(Invariant($"'profile': 'landing', 'latitude': 0, 'longitude': {longitude}"));
        Equal("no_signal", status.Text("cause"));
        Equal(0.0, status.Number("delta_v_spent"));
    }

    [Test]
    public static void GuidancePutsAnAntennaOutAndSoGainsTheLink()
    {
        var rig = Linked("'station_power': 2e9", 0, AtTheMun(Probe(), InFront));
        foreach (var part in rig.Vessel!.Dynamics.Frame.Parts) part.IsDeployed = false;
        rig.Run(0.3);
        That(!rig.State.Signal.IsLinked, "its core's own antenna falls short");
        rig.Achieve(Node(120, "'normal': 10"));
        Equal(1, rig.Events("flight.link.regained").Count);
    }

    private static string Node(double ut, string burn) => Invariant($"'profile': 'node_burn', 'ut': {ut}, {burn}");

    private static void RequireFairPlay(VesselState state) =>
        That(state.Signal.AllowsSteering || state.Throttle is 0 or 1, "with no link the throttle is full or off");
}
