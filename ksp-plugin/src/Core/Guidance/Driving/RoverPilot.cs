using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Driving;

/// <summary>Works a rover's wheels, levels it while it is off the ground, and says when it has come to grief.</summary>
public sealed class RoverPilot(Rover rover) : IPilot
{
    // Radians from upright, and seconds for which it must lie so, to have overturned.
    private const double Overturned = 70 * Scalar.Degree, OverturnedTime = 2;

    // The share of the braking that would tip it over its leading wheels that its brakes are set to give.
    private const double BrakingShare = 0.65;

    // rad/s at which its reaction wheels level it, and rad/s at which it may pitch or roll on the ground unhindered.
    private const double LevellingRate = 1.5, FreeRate = 0.25;

    // m/s above which its brakes are left as it has set them.
    private const double Standing = 0.5;

    private const string BrakeSlider = "brakeTweakable";

    private readonly Actuators actuators = new(rover.Vessel);
    private bool isReadied;
    private double overturnedFor;

    // The ground's, from when it last left that.
    private Vec3 normal = rover.State.Up;

    public double Throttle { get; private set; }
    public Vec3 Stick { get; private set; }
    public double AttitudeError => 0;
    public bool CanTurn => false;
    public bool IsHoldingForIgnition => false;
    public Oscillation? Oscillation => null;

    private VesselState State => rover.State;

    public void Sense() => rover.Sense();

    public void Steer(in Demand demand)
    {
        RequireSound();
        var top = State.Attitude * rover.UpAxis;
        var rocking = State.AngularVelocity.Across(rover.UpAxis);
        var isSettled = State.IsOnGround && rocking.Length < FreeRate;
        if (isSettled) normal = top;
        // A critically damped spring, about the axes that steering does not use.
        var error = State.Attitude.Inverse * top.Cross(normal);
        var wanted = error * (LevellingRate * LevellingRate) - rocking * (2 * LevellingRate);
        var stick = RotationState.Divide(wanted.Scale(State.Inertia), State.SteadyTorque);
        Stick = isSettled || State.Packed ? Vec3.Zero : stick.LimitedTo(1);
    }

    public void Actuate(in Demand demand)
    {
        if (!isReadied) Ready();
        Throttle = demand.Wheels?.Throttle ?? 0;
        actuators.Apply(demand, throttle: 0, Stick);
    }

    /// <summary>However the drive ends, the brakes are on.</summary>
    public void Release()
    {
        rover.Vessel.SetGroup(ActionGroup.Brakes, true);
        actuators.Release();
        var isWhole = State.PartCount == rover.Parts.Count;
        if (isReadied && isWhole && State.SurfaceVelocity.Length < Standing) RestoreBrakes();
        isReadied = false;
    }

    /// <summary>Wheels down, legs up and power on; and brakes that hold it but cannot throw it over.</summary>
    private void Ready()
    {
        isReadied = true;
        var drivetrain = rover.Drivetrain;
        foreach (var part in rover.Vessel.Describe().Parts())
        {
            var rolls = part.Info.Module<RoadWheelInfo>() is not null;
            if (part.Info.Folds && part.IsDeployed != rolls) rover.Vessel.Press(part.Id, "EventToggle");
            if (part.Info.IsFoldingPanel) rover.Vessel.Press(part.Id, "Extend");
        }
        foreach (var (cell, recipe, _) in drivetrain.FuelCells) rover.Host.Mining.SetRunning(cell.Id, recipe, on: true);
        var force = BrakingShare * Math.Tan(Math.Min(drivetrain.TippingSlope, Math.PI / 4)) * drivetrain.Weight;
        SetBrakes(_ => Math.Min(WheelSettings.MostBrakePercent, 100 * force / drivetrain.FullBrakes));
    }

    /// <summary>To the player's own setting, unless that would not hold it.</summary>
    private void RestoreBrakes()
    {
        var holding = rover.Drivetrain.Chassis.Wheels.Sum(wheel => wheel.BrakeForce);
        var pull = rover.Drivetrain.Weight * Math.Sin(rover.Drivetrain.ParkingSlope);
        if (holding > pull) SetBrakes(wheel => wheel.Settings.BrakePercent);
    }

    private void SetBrakes(Func<MountedWheel, double> percent)
    {
        foreach (var wheel in rover.Drivetrain.Chassis.Wheels)
        {
            var slider = rover.Vessel.FieldsOf(wheel.Part.Id).FirstOrDefault(field => field.Name == BrakeSlider);
            if (slider is { Settable: true }) rover.Vessel.Set(wheel.Part.Id, slider, percent(wheel));
        }
    }

    private void RequireSound()
    {
        var tilt = rover.Motion.Tilt;
        overturnedFor = tilt > Overturned ? overturnedFor + State.StepLength : 0;
        if (overturnedFor > OverturnedTime)
            throw new GuidanceFailure(
                FailureCause.TippedOver,
                Invariant($"It has overturned, {rover.Miss:F0} m from the place."),
                "Go back to a checkpoint, and drive with a lower speed. Or give it a wider base.");
        if (State.Situation == Situation.Splashed)
            throw new GuidanceFailure(
                FailureCause.Splashed, "It has run into the sea.", "Go back to a checkpoint, and keep further inland.");
        if (State.PartCount >= rover.Parts.Count) return;
        var lost = rover.Parts.Select(part => part.Id).Except(rover.Vessel.Describe().Parts().Select(part => part.Id));
        throw new GuidanceFailure(
            FailureCause.Crashed,
            Invariant($"It has lost {Nearest.Some(lost)}, {rover.Miss:F0} m from the place."),
            "If it can do without, start the drive again.");
    }
}
