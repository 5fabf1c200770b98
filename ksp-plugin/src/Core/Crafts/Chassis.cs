using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts;

/// <summary>The wheels that a craft stands on, and how they turn it. Vectors are in the craft's space.</summary>
public sealed class Chassis
{
    // The cosine between two struts from which they carry the craft together: 50°.
    private const double SameWayCosine = 0.64;

    // Metres. Wheels that are nearer than this to the pivot's axle line cannot turn the craft about it.
    private const double LeastLead = 0.05;

    // Directions in which its base is measured.
    private const int Bearings = 72;

    private Chassis(List<MountedWheel> wheels, Quat control)
    {
        Wheels = wheels;
        Up = -Sum(wheel => wheel.Down).Unit;
        Forward = Sum(wheel => wheel.Forward(control)).Across(Up).Unit;
        Right = Up.Cross(Forward);
        Middle = Sum(wheel => wheel.Sole) / wheels.Count;

        Vec3 Sum(Func<MountedWheel, Vec3> of) => wheels.Aggregate(Vec3.Zero, (sum, wheel) => sum + of(wheel));
    }

    public IReadOnlyList<MountedWheel> Wheels { get; }
    public Vec3 Up { get; }
    public Vec3 Forward { get; }
    public Vec3 Right { get; }

    /// <summary>The mean of the wheels' soles.</summary>
    public Vec3 Middle { get; }

    /// <summary>Of those wheels among some parts whose struts point about that way; null if there are none.</summary>
    /// <param name="control">How the control part is turned.</param>
    public static Chassis? Under(IEnumerable<CraftPart> parts, Vec3 down, Quat control)
    {
        var wheels = WheelsOf(parts).FindAll(wheel => wheel.Down.Dot(down) > SameWayCosine);
        return wheels.Count > 0 ? new Chassis(wheels, control) : null;
    }

    /// <summary>For a craft that does not stand yet: of the most wheels that point one way.</summary>
    public static Chassis? Likeliest(IReadOnlyList<CraftPart> parts, Quat control) => WheelsOf(parts)
        .Select(wheel => Under(parts, wheel.Down, control))
        .OrderByDescending(chassis => chassis!.Wheels.Count)
        .FirstOrDefault();

    public static List<MountedWheel> WheelsOf(IEnumerable<CraftPart> parts) =>
        [.. parts.Select(MountedWheel.Of).OfType<MountedWheel>()];

    /// <summary>Radians of slope at which a centre of mass is over the nearest edge of their base.</summary>
    public double TippingSlope(Vec3 center)
    {
        var toEdge = Enumerable.Range(0, Bearings)
            .Select(index => Quat.AxisAngle(Up, Scalar.Turn * index / Bearings) * Forward)
            .Min(outward => Wheels.Max(wheel => (wheel.Sole - center).Dot(outward)));
        return Math.Atan2(toEdge, (center - Middle).Dot(Up));
    }

    /// <summary>Metres that a wheel is to the right of the middle.</summary>
    public double SideOf(MountedWheel wheel) => (wheel.Sole - Middle).Dot(Right);

    /// <summary>Metres that a wheel is ahead of the middle.</summary>
    public double StationOf(MountedWheel wheel) => (wheel.Sole - Middle).Dot(Forward);

    /// <summary>Per metre, of the path at full right stick that best fits the angles of all its wheels.</summary>
    public double Curvature(double speed)
    {
        var (moment, spread) = (0.0, 0.0);
        foreach (var wheel in Wheels)
        {
            var station = StationOf(wheel);
            moment += station * (station - Pivot()) * CurvatureOf(wheel, speed);
            spread += station * station;
        }
        return spread > 0 ? moment / spread : 0;
    }

    /// <summary>Per metre, of the path that full right stick asks of a wheel's steering at a speed.</summary>
    public double CurvatureOf(MountedWheel wheel, double speed)
    {
        if (wheel.Info.Steering is not { } steering) return 0;
        var pivot = Pivot();
        var longest = 0.0;
        foreach (var each in Wheels)
        {
            if (each.Swivels) longest = Math.Max(longest, Math.Abs(StationOf(each) - pivot));
        }
        return longest < LeastLead ? 0 : Math.Tan(steering.LockAt(speed)) / longest * wheel.Settings.SteeringShare;
    }

    /// <summary>Radians to the right at which a wheel follows such a path, by Ackermann's geometry.</summary>
    public double SteeringAngle(MountedWheel wheel, double curvature) =>
        Math.Atan((StationOf(wheel) - Pivot()) * curvature / (1 - SideOf(wheel) * curvature));

    /// <summary>The station abeam which it turns: that of the wheels which do not steer, or the middle.</summary>
    private double Pivot()
    {
        var sum = 0.0;
        var count = 0;
        foreach (var wheel in Wheels)
        {
            if (wheel.Swivels) continue;
            sum += StationOf(wheel);
            count++;
        }
        return count > 0 ? sum / count : 0;
    }
}
