using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Analysis;

/// <summary>What a craft can do on its wheels in one gravity, from its parts' figures. Angles are in radians.</summary>
public sealed class Drivetrain
{
    /// <summary>The share of its weight that rolling is taken to cost.</summary>
    public const double RollingResistance = 0.02;

    /// <summary>m/s at which it must be able to climb.</summary>
    public const double ClimbingSpeed = 2;

    // The share of the slope that would tip it that it drives on. The rest is for bumps, turns and braking.
    private const double SafeShare = 0.55;

    // Times the friction at which its tyres begin to slip, that it may use to stay on a slope.
    private const double MostSlip = 1.5;

    // The share of its motors' force that is counted on.
    private const double TrustedShare = 0.7;

    public Drivetrain(Chassis chassis, IReadOnlyList<CraftPart> parts, double mass, double gravity)
    {
        Chassis = chassis;
        Mass = mass;
        Gravity = gravity;
        TippingSlope = chassis.TippingSlope(Craft.CenterOfMass(parts));
        Adhesion = chassis.Wheels.Min(wheel => wheel.Info.Friction.Adherent);

        // Guidance folds the legs, and a clamp stays behind.
        var rigid = parts.Where(part => part.Info is { IsLandingGear: false, IsLaunchClamp: false });
        var heights = rigid.Select(part => (Part: part, Height: Outline.Of(part).Min(HeightOf)));
        (LowestPart, Clearance) = heights.OrderBy(each => each.Height).DefaultIfEmpty((parts[0], 1)).First();

        var batteries = parts.SelectMany(part => part.Tanks)
            .Where(tank => tank is { Resource.Name: ResourceInfo.ElectricCharge, Locked: false });
        Capacity = batteries.Sum(tank => tank.Capacity);
        IdleDrain = parts.Sum(part => part.Info.Command?.ChargeRate ?? 0);
        Generated = parts.Where(part => !part.Info.IsLaunchClamp).Sum(part => part.Info.Power.Constant);
        var stocked = parts.SelectMany(part => part.Tanks).Where(tank => tank is { Amount: > 0, Locked: false });
        FuelCells = [.. FuelCellsAmong(parts, [.. stocked.Select(tank => tank.Resource.Name)])];
        Generated += FuelCells.Sum(cell => cell.Rate);
        HasPanels = parts.Any(part => part.Info.Power.Solar > 0);

        double HeightOf(Vec3 point) => (point - chassis.Middle).Dot(chassis.Up);
    }

    public Chassis Chassis { get; }
    public double Mass { get; }
    public double Gravity { get; }

    /// <summary>kN.</summary>
    public double Weight => Mass * Gravity;

    /// <summary>At which its centre of mass is over the nearest edge of its base.</summary>
    public double TippingSlope { get; }

    /// <summary>The coefficient of friction up to which its tyres hold fast.</summary>
    public double Adhesion { get; }

    /// <summary>Metres between the ground and <see cref="LowestPart"/>, with no load on its wheels.</summary>
    public double Clearance { get; }

    public CraftPart LowestPart { get; }

    /// <summary>Units of charge.</summary>
    public double Capacity { get; }

    /// <summary>Units a second, as is the next.</summary>
    public double IdleDrain { get; }

    public double Generated { get; }

    /// <summary>Those that have fuel, each with the index of its recipe and the charge that it makes.</summary>
    public List<(CraftPart Part, int Recipe, double Rate)> FuelCells { get; }

    public bool HasPanels { get; }
    public bool Recharges => HasPanels || Generated > IdleDrain;

    /// <summary>kN of its brakes with their sliders at 100.</summary>
    public double FullBrakes => Chassis.Wheels.Sum(wheel => (wheel.Info.Brake?.Torque ?? 0) / wheel.Info.Radius);

    /// <summary>The steepest ground that it crosses.</summary>
    public double SteepestSlope =>
        Math.Min(Math.Min(SafeShare * TippingSlope, Math.Atan(MostSlip * Adhesion)), SlopeHeldBy(MostBrakes));

    /// <summary>The steepest that it stands still on.</summary>
    public double ParkingSlope => Math.Min(SteepestSlope, Math.Atan(Adhesion));

    /// <summary>The steepest that its motors take it up.</summary>
    public double SteepestClimb => SlopeHeldBy(Math.Abs(DriveForce(ClimbingSpeed))) - RollingResistance;

    private double MostBrakes => FullBrakes * WheelSettings.MostBrakePercent / 100;

    /// <summary>kN forward at full throttle; negative if its motors are inverted.</summary>
    public double DriveForce(double speed)
    {
        var force = 0.0;
        foreach (var wheel in Chassis.Wheels) force += wheel.DriveForceAt(speed);
        return force;
    }

    /// <summary>Units of charge that a drive takes, less what its generators make meanwhile.</summary>
    /// <param name="grade">The mean sine of the slope along its way. Its motors work downhill too.</param>
    public double ChargeFor(double distance, double speed, double grade)
    {
        var fullDraw = Chassis.Wheels.Sum(
            wheel => (wheel.Info.Motor?.ChargeRate ?? 0) * Math.Abs(wheel.Settings.DriveShare));
        var throttle = Math.Min(1, Weight * (RollingResistance + grade) / Math.Abs(DriveForce(speed)));
        return (fullDraw * throttle + IdleDrain - Generated) * distance / speed;
    }

    private static IEnumerable<(CraftPart, int, double)> FuelCellsAmong(
        IEnumerable<CraftPart> parts, HashSet<string> stocked) =>
        from part in parts
        from each in (part.Info.Converter?.Recipes ?? []).Select((recipe, index) => (recipe, index))
        where each.recipe.Inputs.All(input => stocked.Contains(input.Resource))
        from output in each.recipe.Outputs
        where output.Resource == ResourceInfo.ElectricCharge
        select (part, each.index, output.Rate);

    private double SlopeHeldBy(double force) => Math.Asin(Math.Min(1, TrustedShare * force / Weight));
}
