using KspMcp.Simulator.Scenarios;

namespace KspMcp.Tests.Career;

/// <summary>What the tests of careers share.</summary>
internal static class CareerRigs
{
    /// <summary>The first rocket of any career.</summary>
    public static readonly string Hopper = Data.Design(
        "pod mk1pod.v2", "chute parachuteSingle pod above", "booster solidBooster.sm.v2 pod below");

    /// <summary>At the space centre.</summary>
    /// <param name="fields">Of a scenario's career.</param>
    public static Rig NewCareer(string fields = "'difficulty': 'normal'", string vessels = "")
    {
        var rig = new Rig();
        var scenario = Data.Parse($"{{'career': {{{fields}}}, 'vessels': [{vessels}]}}");
        new Scenario(rig.Simulation.Host, ".").Apply(new JsonFields(scenario));
        rig.Settle();
        if (rig.Vessel is null) rig.Call("game", "{'action': 'enter_space_center'}");
        return rig;
    }

    public static JsonObject Career(this Rig rig, string action = "status", string? name = null) =>
        rig.Call("career", new JsonObject { ["action"] = action, ["name"] = name, ["confirm"] = true });

    public static void Launch(this Rig rig, string craft)
    {
        rig.Call("game", "{'action': 'enter_vab'}");
        rig.Call("editor_apply_craft", new JsonObject { ["craft"] = Data.Parse(craft) });
        rig.Call("editor_launch", "{'confirm': true, 'force': true}");
    }
}
