using KspMcp.Core.Hosting;

namespace KspMcp.Tests.Eva;

/// <summary>What the tests of kerbals outside share.</summary>
internal static class EvaRigs
{
    public static readonly string[] Lander =
    [
        "pod mk1pod.v2",
        "tank fuelTank pod below",
        "engine liquidEngine3.v2 tank below",
        "leg landingLeg1 tank side 'symmetry': 4, 'angle': 45, 'height': -0.75",
        "goo GooExperiment tank side 'angle': 270, 'height': 0.6",
    ];

    public static readonly string[] WithLadder =
        [.. Lander, "ladder telescopicLadderBay tank side 'angle': 90, 'height': 0.7"];

    public static string Landed(string[] parts, string body, double longitude = 23, string more = ", 'active': true") =>
        Flights.Vessel(
            Data.Design(parts),
            Invariant($"'body': '{body}', 'landed': {{'latitude': 0.5, 'longitude': {longitude}}}{more}"));

    /// <param name="ahead">Metres along the orbit.</param>
    public static string Orbiting(string name, string[] parts, double ahead = 0)
    {
        var orbit = Invariant($"{{'periapsis': 100000, 'mean_anomaly': {ahead / 700_000 / Scalar.Degree}}}");
        var isActive = ahead == 0 ? "true" : "false";
        return Flights.Vessel(Data.Design(parts), $"'name': '{name}', 'orbit': {orbit}, 'active': {isActive}");
    }

    public static KerbalState? Kerbal(this Rig rig) => rig.Simulation.Host.Eva.Read();

    public static JsonObject Order(this Rig rig, string action, string more = "") =>
        rig.Call("flight_eva", $"{{'action': '{action}'{(more == "" ? "" : ", ")}{more}}}");

    /// <returns>Guidance's status, once it has succeeded.</returns>
    public static JsonObject Do(this Rig rig, string action, string more = "")
    {
        rig.Order(action, more);
        while (rig.Call("flight_guidance_status").Text("state") == "running") rig.Run(1);

        var status = rig.Call("flight_guidance_status");
        That(status.Text("state") == "succeeded", $"{action} succeeded: {status.Text("reason")}");
        return status;
    }
}
