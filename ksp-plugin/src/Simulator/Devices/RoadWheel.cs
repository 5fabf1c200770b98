using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Aerodynamics;
using KspMcp.Simulator.Physics;

namespace KspMcp.Simulator.Devices;

/// <summary>The motor, the steering and the brake of a wheel. Each follows its control at its config's rate.</summary>
public sealed class RoadWheel(CraftPart part, RoadWheelInfo info) : Device(part, "ModuleWheelBase")
{
    private double throttle, steering;
    private double braking = part.IsBraking ? 1 : 0;
    private Chassis? chassis;

    public override IEnumerable<Dial> Dials => WheelMenu.Of(Part, info);

    public override void Fit(FuelNetwork network, AirLoads air) => chassis = null;

    public override void Trigger(string action, bool on)
    {
        if (action == "brake") Part.IsBraking = on;
    }

    public override void Step(VesselSystems vessel)
    {
        var wasBraking = braking;
        if (info.Brake is { } brake) braking = Follow(braking, Part.IsBraking ? 1 : 0, brake.Response * vessel.Step);
        if (vessel.Hull.TyreOf(Part) is not { } tyre) return;

        var wheel = tyre.Wheel;
        chassis ??= Chassis.Under(vessel.Hull.Tyres.Select(each => each.Wheel.Part), wheel.Down, vessel.Control)!;
        var speed = vessel.Airspeed.Length;
        tyre.Grip = vessel.Scatter.TyreGrip;
        tyre.Brake = wheel.BrakeForce * braking;
        tyre.Heading = Steer(vessel, chassis, wheel, speed);
        tyre.Drive = Drive(vessel, chassis, wheel, speed);
        vessel.WheelsStir |= tyre.Drive != 0 || braking < wasBraking;
    }

    private static double Follow(double now, double wanted, double most) =>
        now + Scalar.Clamp(wanted - now, -most, most);

    private Vec3 Steer(VesselSystems vessel, Chassis under, MountedWheel wheel, double speed)
    {
        var forward = wheel.Forward(vessel.Control);
        if (info.Steering is not { } gear) return forward;
        steering = Follow(steering, vessel.Stick.WheelSteering, gear.Response * vessel.Step);
        if (steering == 0) return forward;
        var angle = under.SteeringAngle(wheel, steering * under.CurvatureOf(wheel, speed));
        return forward * Math.Cos(angle) + forward.Cross(wheel.Down) * Math.Sin(angle);
    }

    private double Drive(VesselSystems vessel, Chassis under, MountedWheel wheel, double speed)
    {
        if (info.Motor is not { } motor) return 0;
        throttle = Follow(throttle, vessel.Stick.WheelThrottle, motor.Response * vessel.Step);
        var force = wheel.DriveForceAt(speed) * throttle;
        var effort = Math.Abs(throttle * wheel.Settings.DriveShare);
        if (wheel.SkidSteers)
        {
            steering = Follow(steering, vessel.Stick.WheelSteering, motor.Response * vessel.Step);
            var backward = Math.Sign(under.SideOf(wheel)) * steering * wheel.Settings.SteeringShare;
            force -= backward * motor.SteeringTorque / info.Radius;
            effort = Math.Min(1, effort + Math.Abs(steering));
        }
        var charge = motor.ChargeRate * effort * vessel.Step;
        return charge > 0 ? force * vessel.Charge.Draw(charge) / charge : force;
    }
}
