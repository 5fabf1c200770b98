using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero.Winged;

/// <summary>How an aircraft stands on its wheels. Angles are of its nose above the ground, in radians.</summary>
public sealed class Undercarriage
{
    // The share of a strut's travel that the aircraft's weight takes up.
    private const double Sag = 0.5;

    // No tail needs more room than this.
    private const double MostClearance = 25 * Scalar.Degree;

    // A craft that rests with its nose this high needs no rotation to fly.
    private const double NoseHigh = 5 * Scalar.Degree;

    private readonly Chassis chassis;

    // Where the wheels ahead of the centre of mass meet the ground, and those behind it, on the vessel's axes.
    private readonly Vec3 front, rear;

    private Undercarriage(Chassis chassis, AircraftShape shape)
    {
        this.chassis = chassis;
        var soles = chassis.Wheels.Select(wheel => shape.Offset(Loaded(wheel))).ToList();
        var ahead = soles.FindAll(sole => sole.Z > 0);
        var behind = soles.FindAll(sole => sole.Z <= 0);
        Stands = ahead.Count > 0 && behind.Count > 0 && soles.Min(sole => sole.X) < 0 && soles.Max(sole => sole.X) > 0;
        front = Mean(ahead.Count > 0 ? ahead : soles);
        rear = Mean(behind.Count > 0 ? behind : soles);
        RestingPitch = Stands ? Math.Atan2(front.Y - rear.Y, front.Z - rear.Z) : 0;
        var corners = shape.Parts.Where(part => !part.Info.IsLandingGear).SelectMany(part => part.Corners());
        TailClearance = IsTailDragger ? RestingPitch : ClearanceOf(corners.Select(shape.Offset));
    }

    /// <summary>Its centre of mass is between its wheels.</summary>
    public bool Stands { get; }

    public double RestingPitch { get; }

    /// <summary>At which its tail meets the ground.</summary>
    public double TailClearance { get; }

    /// <summary>Its main wheels are in front, and it rests nose high.</summary>
    public bool IsTailDragger => Stands && front.Z < -rear.Z && RestingPitch > NoseHigh;

    /// <summary>Where the wheels that it rotates on meet the ground, from the centre of mass on its axes.</summary>
    public Vec3 MainWheels => IsTailDragger ? front : rear;

    /// <summary>kN of all its brakes.</summary>
    public double BrakeForce => chassis.Wheels.Sum(wheel => wheel.BrakeForce);

    /// <summary>Null if no wheels hang from its belly.</summary>
    public static Undercarriage? Of(AircraftShape shape) =>
        Chassis.Under(shape.Parts, shape.Control * Vec3.UnitZ, shape.Control) is { } chassis
            ? new Undercarriage(chassis, shape)
            : null;

    /// <summary>Per metre, of its path at full lock; 0 if no wheel steers.</summary>
    public double TightestCurve(double speed) => chassis.Wheels.Max(wheel => chassis.CurvatureOf(wheel, speed));

    private static Vec3 Loaded(MountedWheel wheel) => wheel.Sole - wheel.Down * (Sag * wheel.Info.Suspension.Travel);

    private static Vec3 Mean(List<Vec3> points) =>
        points.Aggregate(Vec3.Zero, (sum, each) => sum + each) / points.Count;

    private double ClearanceOf(IEnumerable<Vec3> corners) => corners
        .Where(corner => corner.Z < rear.Z)
        .Select(corner => Math.Atan2(rear.Y - corner.Y, rear.Z - corner.Z))
        .Append(MostClearance)
        .Min();
}
