using KspMcp.Simulator.Scenarios;
using static System.FormattableString;

namespace KspMcp.Tests.Comms;

/// <summary>Probes at the Mun, in a sandbox with CommNet.</summary>
public static class Probes
{
    /// <summary>Mean anomalies at which a vessel starts behind the Mun, and between it and Kerbin.</summary>
    public const double Behind = 97, InFront = 277;

    /// <summary>Its core holds only the attitude that it has.</summary>
    public const string Okto = "probeCoreOcto.v2";

    /// <summary>Its core also holds prograde and retrograde.</summary>
    public const string Hecs = "probeCoreHex.v2";

    public static string Probe(string core = Okto, string antenna = "longAntenna") => Data.Design(
        $"core {core}",
        "wheel advSasModule core below",
        "tank fuelTank wheel below",
        "engine liquidEngine3.v2 tank below",
        "leg landingLeg1 tank side 'symmetry': 4, 'height': -0.6, 'angle': 45",
        "power rtg tank side 'symmetry': 2, 'height': 0.4, 'angle': 90",
        $"antenna {antenna} tank side 'symmetry': 2, 'height': 0.6");

    public static string AtTheMun(string craft, double anomaly, double altitude = 20_000, bool active = true) =>
        Flights.Vessel(craft, Invariant($"'body': 'Mun', 'active': {(active ? "true" : "false")}, ")
            + Invariant($"'orbit': {{'periapsis': {altitude}, 'mean_anomaly': {anomaly}}}"));

    /// <param name="comms">The fields of a scenario's <c>comms</c>.</param>
    public static Rig Linked(string comms, long seed, params string[] vessels)
    {
        var rig = new Rig(seed);
        var career = $"{{'commnet': true, 'comms': {{{comms}}}}}";
        var scenario = Data.Parse($"{{'career': {career}, 'vessels': [{string.Join(", ", vessels)}]}}");
        new Scenario(rig.Simulation.Host, ".").Apply(new JsonFields(scenario));
        rig.Settle();
        rig.Run(0.02);
        return rig;
    }

    public static Rig Linked(params string[] vessels) => Linked("", 0, vessels);
}
