using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using static KspMcp.Tests.Support.Rovers;

namespace KspMcp.Tests.Simulator;

public static class WheelTests
{
    [Test]
    public static void AMotorPushesWithItsTorqueAndDrawsItsCharge()
    {
        var rig = OnThePlain(Buggy(power: "batteryPack"));
        Hold(rig, "'brakes': false", 2);
        Hold(rig, "'wheel_throttle': 0.1", 1);
        var (speed, charge) = (Speed(rig), Charge(rig));
        rig.Run(1);
        // Four of 1 kN·m at a tenth, on 0.378 m, less what rolling takes.
        Near(4 * 0.1 / 0.378 / rig.State.Mass - 0.015 * 9.81, Speed(rig) - speed, 0.1, "the speed gained");
        Near(4 * 2.5 * 0.1 + 0.02, charge - Charge(rig), 0.02, "the charge drawn");
    }

    [Test]
    public static void ForwardIsTheNoseOrElseTheBellyAndRightIsRight()
    {
        foreach (var (wheel, size) in new[] { ("roverWheel1", 1), ("roverWheel2", 1), ("roverWheel3", 2) })
        {
            foreach (var core in new[] { "[0, 0, 0, 1]", FacingForward })
            {
                var rig = OnThePlain(Buggy(wheel, size, size, core));
                Vec3 Forward() => rig.Vessel!.Dynamics.Body.ToInertial(Vec3.UnitZ);
                Hold(rig, "'brakes': false, 'wheel_throttle': 0.15", 3);
                That(rig.State.SurfaceVelocity.Dot(Forward()) > 0.3, $"{wheel} drives forward");
                var before = Forward();
                Hold(rig, "'wheel_throttle': 0.05, 'wheel_steering': 0.4", 2);
                Between(-2.5, -0.05, before.AngleAbout(rig.State.Up, Forward()), $"the turn on {wheel}");
            }
        }
    }

    [Test]
    public static void ItCoastsWithoutBrakesAndStopsOnThem()
    {
        var rig = OnThePlain(Buggy());
        Hold(rig, "'brakes': false, 'wheel_throttle': 0.5", 3);
        Hold(rig, "'wheel_throttle': 0", 1);
        var speed = Speed(rig);
        rig.Run(2);
        Between(speed - 1, speed - 0.25, Speed(rig), "the speed after coasting");
        Hold(rig, "'brakes': true", 15);
        That(rig.Vessel!.Dynamics.IsAtRest, "it is at rest");
        Equal(8, rig.State.PartCount);
    }

    [Test]
    public static void OnASlopeItsBrakesHoldItAndWithoutThemItRollsAway()
    {
        var rig = Parked(Buggy(), "Mun", 3, 20);
        rig.Vessel!.Dynamics.Wake();
        rig.Run(20);
        That(rig.Vessel.GetGroup(ActionGroup.Brakes) && rig.Vessel.Dynamics.IsAtRest, "it is parked");
        Hold(rig, "'brakes': false", 20);
        That(Speed(rig) > 0.3, "it rolls");
    }

    [Test]
    public static void InLowGravityItsTyresSlip()
    {
        var rig = Parked(Buggy(track: 1.5, length: 2), "Minmus", 0, -10);
        Hold(rig, "'brakes': false, 'wheel_throttle': 1", 5);
        Between(1, 5 * 1.3 * 0.5, Speed(rig), "the speed that its grip allows");
    }

    [Test]
    public static void WithoutChargeItsMotorsDoNothing()
    {
        var rig = OnThePlain([.. Buggy(power: "batteryPack"), On("pod", "mk1pod.v2", 0, 0.8, 0)]);
        rig.Vessel!.Dynamics.Frame.Charge.Draw(1e6);
        Hold(rig, "'brakes': false, 'wheel_throttle': 1", 3);
        Near(0, Speed(rig), 0.02);
    }

    [Test]
    public static void TheAeris3ARollsStraightSteersByItsNoseAndBrakes()
    {
        var craft = Files.RealCraft("Aeris_3A");
        Equal(1, Chassis.WheelsOf(craft.Parts()).Count(wheel => wheel.Swivels));
        var rig = Rig.OnPad(craft);
        var parts = rig.State.PartCount;
        rig.Call("flight_stage");
        Hold(rig, "'throttle': 1", 0);
        rig.RunUntil(() => Speed(rig) > 12, 30);
        Hold(rig, "'throttle': 0", 0);
        Near(0, rig.State.Nose.Dot(rig.State.North), 0.02, "its swing");
        Hold(rig, "'wheel_steering': 0.2", 2);
        That(rig.State.Nose.Dot(rig.State.North) < -0.05, "it has turned to the south");
        Hold(rig, "'wheel_steering': 0, 'brakes': true", 20);
        Near(0, Speed(rig), 0.05);
        Equal(parts, rig.State.PartCount);
    }

    private static void Hold(Rig rig, string controls, double seconds)
    {
        rig.Call("flight_set_controls", $"{{'lease_s': 100, {controls}}}");
        rig.Run(seconds);
    }

    private static double Speed(Rig rig) => rig.State.SurfaceVelocity.Length;
    private static double Charge(Rig rig) => rig.Vessel!.Dynamics.Frame.Charge.Available;
}
