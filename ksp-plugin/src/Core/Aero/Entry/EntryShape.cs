using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Aero.Entry;

/// <summary>The craft that meets the air, for a forecast: its drag, its balance, and what must not burn.</summary>
public sealed class EntryShape
{
    // The air in which the shape is tried. Its density times any of the speeds leaves the Reynolds factor at 1.
    private const double TrialDensity = 0.01, TrialSoundSpeed = 300;

    // Radians off the flow, at this Mach number, from which its wheels must be able to bring it back.
    private const double Upset = 3 * Scalar.Degree, UpsetMach = 8;

    // The share of its length by which the air may act ahead of the estimate.
    private const double PressureDoubt = 0.05;

    private const double NewtonsPerKilonewton = 1000;

    private static readonly double[] Machs = [1.1, 2, 3, 5, 7, 10, 14, 25];

    private readonly AeroModel model;
    private readonly Vec3 heading, center;
    private readonly double mass;
    private readonly Curve dragArea, turnedDragArea;
    private readonly List<(CraftPart Part, Shade Shade)> needed;

    /// <param name="masses">Tonnes, of each part.</param>
    /// <param name="isCapsule">It leads with its shield, and needs no engine, tank or leg. Else it needs all.</param>
    public EntryShape(
        Craft craft, IReadOnlyDictionary<CraftPart, double> masses, bool isCapsule, bool isNoseFirst = false)
    {
        IsCapsule = isCapsule;
        IsNoseFirst = isNoseFirst;
        var parts = craft.Parts();
        heading = Heading(craft, isCapsule) * (isNoseFirst ? -1 : 1);
        mass = parts.Sum(part => masses[part]);
        center = parts.Aggregate(Vec3.Zero, (moment, part) => moment + part.MassCenter * masses[part]) / mass;
        model = new AeroModel(craft);
        dragArea = DragAreaAlong(heading);
        turnedDragArea = DragAreaAlong(-heading);
        var wheels = NewtonsPerKilonewton * parts.Sum(WheelTorque);
        TumblingPressure = PressureThatUpsets(wheels, center, (one, other) => (one + other) / 2);
        var worstCenter = center - heading * (PressureDoubt * craft.TailToNose().Length);
        SteadyPressure = PressureThatUpsets(wheels, worstCenter, Math.Max);

        var exposed = Exposure.Exposed(parts).ToList();
        var vital = isCapsule ? exposed.Where(VitalToCapsule(craft, exposed).Contains) : exposed;
        needed = Frailest(vital.Select(part => (part, Shade.Of(part, exposed, heading))));
    }

    /// <summary>It comes down on its parachutes alone.</summary>
    public bool IsCapsule { get; }

    public bool IsNoseFirst { get; }

    /// <summary>Pa of dynamic pressure above which it cannot hold its attitude; infinite if the air holds it.</summary>
    public double TumblingPressure { get; }

    /// <summary>The same for one that must not turn at all, with its balance at the worst that it may be.</summary>
    public double SteadyPressure { get; }

    /// <summary>The way that it moves on its way down, in its own space.</summary>
    public static Vec3 Heading(Craft craft, bool isCapsule) =>
        (LeadingShield(craft.Parts(), isCapsule)?.Rotation ?? craft.ControlRotation()) * -Vec3.UnitY;

    /// <summary>The one that is held in front; null for a craft that flies tail first.</summary>
    public static CraftPart? LeadingShield(List<CraftPart> parts, bool isCapsule) =>
        isCapsule ? parts.Find(IsShield) : null;

    public static bool IsShield(CraftPart part) =>
        part.Tanks.Exists(tank => tank.Resource.Name == ResourceInfo.Ablator);

    /// <summary>Cold ones, of the parts that it cannot land without.</summary>
    public List<Skin> NewSkins() => needed.ConvertAll(each => new Skin(each.Part, each.Shade));

    /// <summary>The share of its airspeed that drag takes in a second.</summary>
    /// <param name="mayBeTurned">The air may have turned it round, so the sharper end is taken to lead.</param>
    public double DragRate(double density, double speed, double mach, bool mayBeTurned)
    {
        var area = mayBeTurned ? Math.Min(dragArea.At(mach), turnedDragArea.At(mach)) : dragArea.At(mach);
        var reynoldsFactor = DragCurves.PseudoReynolds.At(density * speed);
        return area * reynoldsFactor * density * speed / (2 * mass * NewtonsPerKilonewton);
    }

    private Curve DragAreaAlong(Vec3 direction) =>
        Curve.FromRows([.. Machs.Select(mach => new[] { mach, -Load(direction, mach, center).Force.Dot(direction) })]);

    /// <summary>Over the dynamic pressure: m² and m³.</summary>
    private (Vec3 Force, Vec3 Torque) Load(Vec3 direction, double mach, Vec3 about)
    {
        var speed = mach * TrialSoundSpeed;
        var (force, torque) = model.Load(direction * speed, Vec3.Zero, TrialDensity, mach, about);
        var scale = NewtonsPerKilonewton / (TrialDensity * speed * speed / 2);
        return (force * scale, torque * scale);
    }

    private static double WheelTorque(CraftPart part) =>
        part.Info.Wheel is { } wheel ? Math.Min(wheel.Torque.X, wheel.Torque.Y) : 0;

    /// <summary>Parts in the same shade are equally hot, so only the one that bears least need be followed.</summary>
    private static List<(CraftPart, Shade)> Frailest(IEnumerable<(CraftPart Part, Shade Shade)> parts) =>
    [
        .. parts.GroupBy(each => (each.Shade, Shield: IsShield(each.Part) ? each.Part : null))
            .Select(alike => alike.OrderBy(each => each.Part.Info.MaxTemperature).First()),
    ];

    /// <param name="wheels">N·m.</param>
    /// <param name="ofBothWays">Makes one figure of the air's push at the same angle to either side.</param>
    private double PressureThatUpsets(double wheels, Vec3 about, Func<double, double, double> ofBothWays)
    {
        var first = heading.Cross(Math.Abs(heading.X) < Math.Abs(heading.Z) ? Vec3.UnitX : Vec3.UnitZ).Unit;
        var second = heading.Cross(first);

        // A torque about the axis on which the flow has turned brings the craft after it, and so back into line.
        double Upsetting(Vec3 axis)
        {
            Vec3 TorqueAt(double angle) => Load(Quat.AxisAngle(axis, angle) * heading, UpsetMach, about).Torque;
            return ofBothWays(TorqueAt(-Upset).Dot(axis), -TorqueAt(Upset).Dot(axis));
        }

        var upsetting = Math.Max(Upsetting(first), Upsetting(second));
        return upsetting > 0 ? wheels / upsetting : double.PositiveInfinity;
    }

    /// <summary>Those that it needs for themselves, those that cover them, and those that join them all.</summary>
    private HashSet<CraftPart> VitalToCapsule(Craft craft, List<CraftPart> exposed)
    {
        var control = craft.ControlPart();
        bool IsForCrew(CraftPart part) => part.Info is { Seats: > 0 } or { Parachute: not null };
        var own = craft.Parts().FindAll(part => part == control || IsForCrew(part));

        var vital = new HashSet<CraftPart>();
        foreach (var part in own.Concat(own.SelectMany(each => Shade.Covering(each, exposed, heading))))
        {
            var link = part;
            while (link is not null && vital.Add(link)) link = link.Parent;
        }
        return vital;
    }
}
