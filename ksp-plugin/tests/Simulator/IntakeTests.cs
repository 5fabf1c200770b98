using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using static KspMcp.Tests.Support.Planes;

namespace KspMcp.Tests.Simulator;

public static class IntakeTests
{
    /// <summary>The figures are those that the game's editor shows.</summary>
    [Test("turboFanEngine", 386.7)]
    [Test("RAPIER", 465.6)]
    public static void AJetsFlowIsCappedAsInTheGame(string name, double mostThrust)
    {
        var part = Data.Build($"jet {name}").Parts().Single();
        var most = Enumerable.Range(0, 600).Max(step => Jet.FlowMultiplier(part, density: 1.225, mach: step / 100.0));
        Near(mostThrust, most * part.Engine!.MaxThrust, 1);
    }

    [Test]
    public static void AJetFlamesOutWhileItsIntakesAreShut()
    {
        var rig = OnRunway("drone");
        rig.Call("flight_stage");
        rig.Call("flight_set_controls", "{'throttle': 0.3, 'brakes': true, 'lease_s': 60}");
        double ThrustAfter(string action)
        {
            rig.Call("flight_part_action", $"{{'part_id': 'intake', 'action': '{action}'}}");
            rig.Run(8);
            return rig.State.Engines.Sum(engine => engine.Thrust);
        }
        Equal(0, ThrustAfter("Close Intake"));
        Between(3, 7, ThrustAfter("Open Intake"), "its thrust");
    }
}
