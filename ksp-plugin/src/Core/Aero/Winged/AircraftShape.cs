using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero.Winged;

/// <summary>A craft seen as an aircraft, with the mass that it has now. Its axes are its control part's.</summary>
public sealed class AircraftShape
{
    /// <summary>Radians of attack past which guidance never flies on its wings. A stock wing stalls at 30°.</summary>
    public const double MostAngle = 20 * Scalar.Degree;

    /// <summary>The share of the stick that may go to holding an angle. The rest is to steer with.</summary>
    public const double MostTrim = 0.8;

    /// <summary>The share of the angle that it can hold at which it flies. The rest is to turn and flare.</summary>
    public const double ApproachShare = 0.8;

    // Radians of attack on the approach and at lift-off, each with its most share of the room under the tail.
    private const double UsualApproach = 7 * Scalar.Degree, ApproachRoom = 0.55;
    private const double UsualLiftOff = 9 * Scalar.Degree, LiftOffRoom = 0.75;
    private const double LeastAngle = 2.5 * Scalar.Degree;

    // The least share of its lift that trimming is taken to leave.
    private const double LeastTrimmedShare = 0.4;

    // The cosine from the belly within which a plate's lift holds the craft up.
    private const double LevelCosine = 0.7;

    /// <param name="earlier">The same parts with other fuel, whose costly tables are kept.</param>
    public AircraftShape(Craft craft, AircraftShape? earlier = null)
    {
        Parts = craft.Parts().FindAll(part => part.LeavesThePad);
        Control = craft.ControlRotation();
        Center = Craft.CenterOfMass(Parts);
        Mass = Parts.Sum(part => part.Mass);
        Length = earlier?.Length ?? craft.TailToNose().Length;
        Model = earlier?.Model ?? new AeroModel(craft);
        Polar = earlier?.Polar ?? new Polar(Model, Control, Center);
        PolarPivot = earlier?.PolarPivot ?? Center;
        Fins = new FinLevers(Parts, Center, Control);
        Gear = Undercarriage.Of(this);
    }

    public List<CraftPart> Parts { get; }
    public Quat Control { get; }

    /// <summary>Of mass, in the craft's space.</summary>
    public Vec3 Center { get; }

    public double Mass { get; }
    public double Length { get; }
    public AeroModel Model { get; }
    public Polar Polar { get; }
    public FinLevers Fins { get; }

    /// <summary>Null if no wheels hang from its belly.</summary>
    public Undercarriage? Gear { get; }

    public bool HasWings => Parts.Exists(part => IsWing(part, Control));

    /// <summary>Of the parts that meet the air, the one that burns first.</summary>
    public CraftPart Frailest => Exposure.Exposed(Parts).OrderBy(part => part.Info.MaxTemperature).First();

    /// <summary>Radians of attack at which it lands.</summary>
    public double ApproachAngle => WithinClearance(UsualApproach, ApproachRoom);

    /// <summary>Radians of pitch at which it leaves the ground.</summary>
    public double LiftOffAngle => Math.Max(Gear?.RestingPitch ?? 0, WithinClearance(UsualLiftOff, LiftOffRoom));

    /// <summary>With its elevator holding it at the angle of an approach.</summary>
    public LevelFlight Trimmed => new(Polar, Mass, TrimmedShare(ApproachAngle, mach: 0));

    private Vec3 PolarPivot { get; }

    /// <summary>A cheap test, as is the next.</summary>
    public static bool IsWinged(Craft craft)
    {
        var control = craft.ControlRotation();
        return craft.Parts().Exists(part => IsWing(part, control));
    }

    /// <summary>It has level wings, and wheels under them.</summary>
    public static bool IsAircraft(Craft craft)
    {
        var control = craft.ControlRotation();
        return IsWinged(craft) && Chassis.Under(craft.Parts(), control * Vec3.UnitZ, control) is not null;
    }

    /// <summary>Radians of attack at which it lands, if it can hold no more than these.</summary>
    public double ApproachAngleWithin(double held) => Math.Min(ApproachAngle, ApproachShare * held);

    /// <summary>From the centre of mass to a point of the craft, on the vessel's axes.</summary>
    public Vec3 Offset(Vec3 point) => UnityAxes.Swap(Control.Inverse * (point - Center));

    /// <summary>The same the other way.</summary>
    public Vec3 PointAt(Vec3 offset) => Center + Control * UnityAxes.Swap(offset);

    /// <summary>kN·m for each pascal, nose up, about the centre of mass.</summary>
    /// <param name="ahead">Metres by which the air acts ahead of where the model has it.</param>
    public double Moment(double angle, double mach, double ahead = 0)
    {
        var (lift, drag, moment) = Polar.At(angle, mach);
        var normal = lift * Math.Cos(angle) + drag * Math.Sin(angle);
        return moment + normal * (Offset(PolarPivot).Z + ahead);
    }

    /// <summary>The most radians of attack, up to a limit, that its control surfaces can hold.</summary>
    /// <param name="ahead">As for <see cref="Moment"/>.</param>
    /// <param name="authority">kN·m for each pascal at full stick.</param>
    public double HeldAngle(double mach, double authority, double ahead = 0, double limit = MostAngle)
    {
        var bearable = MostTrim * authority;
        var before = Math.Abs(Moment(LeastAngle, mach, ahead));
        for (var angle = LeastAngle; angle < limit; angle += Scalar.Degree)
        {
            var after = Math.Abs(Moment(angle + Scalar.Degree, mach, ahead));
            if (after > bearable && after > before)
                return angle + Scalar.Degree * Math.Max(0, (bearable - before) / (after - before));
            before = after;
        }
        return limit;
    }

    /// <summary>kN·m for each pascal that its surfaces give in pitch.</summary>
    public double ElevatorAuthority(double mach) => Fins.Torque(speed: 1, density: 2, mach).X;

    /// <summary>Its lift with the elevator holding an angle, over that with the elevator at neutral.</summary>
    private double TrimmedShare(double angle, double mach)
    {
        var authority = ElevatorAuthority(mach);
        var lift = Polar.At(angle, mach).Lift;
        if (authority <= 0 || lift <= 0) return 1;
        // A metre more of lever adds the force itself: a tail's pushes down, and a canard's up.
        var further = new FinLevers(Parts, PointAt(Vec3.UnitZ), Control);
        var downward = further.Torque(speed: 1, density: 2, mach).X - authority;
        var stick = Scalar.Clamp(-Moment(angle, mach) / authority, -1, 1);
        return Math.Max(LeastTrimmedShare, 1 - stick * downward / lift);
    }

    private static bool IsWing(CraftPart part, Quat control) =>
        part.Info.Wing is { OnlyWhenFree: null } wing
        && Math.Abs((part.Rotation * wing.Normal).Dot(control * Vec3.UnitZ)) > LevelCosine;

    private double WithinClearance(double usual, double share) =>
        Gear is { } gear ? Scalar.Clamp(gear.TailClearance * share, LeastAngle, usual) : usual;
}
