using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Analysis.Checks;

/// <summary>Whether a craft can drive on its wheels. An error here is one for which guidance refuses it.</summary>
public static class RoverChecks
{
    // The cosine between a wheel's way and the craft's below which the wheel drags: 15°.
    private const double AlignedCosine = 0.966;

    // The share of its motors' force that must be left once those which push the other way are taken off.
    private const double LeastAgreement = 0.5;

    // Per metre. One that turns less sharply could not follow a route.
    private const double LeastCurvature = 1.0 / 50;

    // Metres. A part's box is larger than the part, so it may reach this far below the wheels and still be clear.
    private const double BoxExcess = 0.1;

    // Radians. Ground that a terrain query calls level slopes by about this much.
    private const double LeastSlope = 3 * Scalar.Degree;

    // Radians: much of the Mun is steeper.
    private const double UsualSlope = 12 * Scalar.Degree;

    public static bool HasMotors(IEnumerable<CraftPart> parts) =>
        Chassis.WheelsOf(parts).Exists(wheel => wheel.Info.Motor is not null);

    /// <summary>For a craft in the editor, which may be launched whatever its wheels are like.</summary>
    public static IEnumerable<Finding> InEditor(Craft craft, double gravity)
    {
        var parts = craft.Parts();
        var chassis = Chassis.Likeliest(parts, craft.ControlRotation())!;
        var drivetrain = new Drivetrain(chassis, parts, parts.Sum(part => part.Mass), gravity);
        return Of(drivetrain).Select(finding => finding with { IsError = false });
    }

    /// <summary>The first error, or else any warnings. Each message ends with what to change.</summary>
    public static IEnumerable<Finding> Of(Drivetrain rover) =>
        (MotorFault(rover) ?? LayoutFault(rover) ?? StrengthFault(rover)) is { } fault ? [fault] : Warnings(rover);

    private static Finding? MotorFault(Drivetrain rover)
    {
        var wheels = rover.Chassis.Wheels;
        var all = wheels.Select(wheel => wheel.Part).ToList();
        var pushing = wheels.Sum(wheel => Math.Abs(wheel.DriveForceAt(0)));
        if (pushing == 0)
        {
            var message = $"No motor drives {Finding.Names(all)}. "
                + "Use a rover's wheels, such as roverWheel1, with their motors switched on.";
            return Finding.Error("no_motors", message, all);
        }
        if (Math.Abs(rover.DriveForce(0)) >= LeastAgreement * pushing) return null;
        var inverted = wheels.Where(wheel => wheel.Settings.MotorInverted).Select(wheel => wheel.Part).ToList();
        var text = $"Its motors push against each other. Switch motorInverted off for {Finding.Names(inverted)}.";
        return Finding.Error("motors_opposed", text, inverted);
    }

    private static Finding? LayoutFault(Drivetrain rover)
    {
        var chassis = rover.Chassis;
        var all = chassis.Wheels.Select(wheel => wheel.Part).ToList();
        var askew = chassis.Wheels
            .Where(wheel => Math.Abs(wheel.Axle.Cross(wheel.Down).Dot(chassis.Forward)) < AlignedCosine)
            .Select(wheel => wheel.Part)
            .ToList();
        if (askew.Count > 0)
        {
            var message = $"{Finding.Names(askew)} do not roll the same way as the rest. "
                + "Place wheels left and right with mirror symmetry, and not in a ring.";
            return Finding.Error("wheels_askew", message, askew);
        }
        if (rover.Clearance < -BoxExcess)
        {
            var message = Invariant($"{rover.LowestPart.Label} reaches {-rover.Clearance:F1} m below its wheels. ")
                + "Mount the wheels lower and the right way up, or drop what it stands on first.";
            return Finding.Error("wheels_off_ground", message, [rover.LowestPart]);
        }
        if (rover.TippingSlope < 2 * LeastSlope)
        {
            const string message = "It cannot stand on its wheels. Put three or more round its centre of mass.";
            return Finding.Error("cannot_stand", message, all);
        }
        if (chassis.Wheels.Any(wheel => wheel.SkidSteers) || Math.Abs(chassis.Curvature(0)) > LeastCurvature)
            return null;
        const string text = "Its wheels do not turn it. Switch their steering on, and invert none of it.";
        return Finding.Error("no_steering", text, all);
    }

    private static Finding? StrengthFault(Drivetrain rover)
    {
        var all = rover.Chassis.Wheels.Select(wheel => wheel.Part).ToList();
        if (Math.Min(rover.SteepestClimb, rover.SteepestSlope) < LeastSlope)
        {
            var message = Invariant($"Its motors or brakes are too weak for its {rover.Mass:F1} t. ")
                + "Give it more wheels, or larger ones.";
            return Finding.Error("weak_wheels", message, all);
        }
        const string text = "It stores no charge for its motors. Add a battery, and a solar panel or a generator.";
        return rover.Capacity > 0 ? null : Finding.Error("no_battery", text, all);
    }

    private static IEnumerable<Finding> Warnings(Drivetrain rover)
    {
        if (rover.Clearance < BoxExcess)
        {
            var message = $"{rover.LowestPart.Label} may drag on the ground. Mount the wheels lower.";
            yield return Finding.Warning("low_clearance", message, [rover.LowestPart]);
        }
        var steepest = Math.Min(rover.SteepestClimb, rover.SteepestSlope);
        if (steepest >= UsualSlope) yield break;
        var mend = rover.SteepestClimb < rover.SteepestSlope ? "more motors" : "a wider base, or a lower load";
        var text = Invariant($"It is safe only on slopes up to {steepest / Scalar.Degree:F0}°. Give it {mend}.");
        yield return Finding.Warning("gentle_slopes_only", text);
    }
}
