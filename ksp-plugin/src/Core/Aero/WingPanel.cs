using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Aero;

/// <summary>An estimate of the push on a wing, a capsule's bottom or a fin, with any moving part at neutral.</summary>
internal sealed class WingPanel(CraftPart part, WingInfo wing)
{
    private readonly LiftCurves curves = LiftCurves.Named(wing.Curves);
    private readonly Vec3 normal = part.Rotation * wing.Normal;
    private readonly Vec3 hinge = part.Rotation * Vec3.UnitX;

    /// <summary>Where it pushes, in the craft's space.</summary>
    public Vec3 Position { get; } = part.ToCraft(part.Info.LiftOffset);

    public void AddLoad(in Airflow flow, ref Vec3 force, ref Vec3 torque)
    {
        var push = Push(normal, flow.VelocityAt(Position), flow.Density, flow.Mach);
        force += push;
        torque += flow.Lever(Position).Cross(push);
    }

    /// <summary>kN that its moving part adds at full travel.</summary>
    public double SteeringForce(ControlSurfaceInfo control, Vec3 velocity, double density, double mach)
    {
        var turned = Quat.AxisAngle(hinge, control.Range * Scalar.Degree) * normal;
        var added = Push(turned, velocity, density, mach) - Push(normal, velocity, density, mach);
        return added.Length * control.MovingFraction;
    }

    public bool MeetsAirFromBehind(Vec3 velocity) => velocity.Dot(normal.Cross(hinge)) < 0;

    /// <summary>kN that the whole plate would add, turned by so many radians to push along its normal.</summary>
    public Vec3 Deflected(double angle, Vec3 velocity, double density, double mach)
    {
        var turned = normal * Math.Cos(angle) - normal.Cross(hinge) * Math.Sin(angle);
        return Push(turned, velocity, density, mach) - Push(normal, velocity, density, mach);
    }

    private Vec3 Push(Vec3 facing, Vec3 velocity, double density, double mach)
    {
        var heading = velocity.Unit;
        var along = facing.Dot(heading);
        var sine = wing.BothSides ? Math.Abs(along) : Math.Max(0, along);
        var scale = density / 2 * velocity.LengthSquared * wing.LiftCoefficient;
        var lift = scale * LiftCurves.LiftScale * curves.LiftByMach.At(mach) * curves.Lift.At(sine);
        var drag = scale * LiftCurves.DragScale * curves.DragByMach.At(mach) * curves.Drag.At(sine);

        var push = facing * (along > 0 ? -lift : lift);
        if (wing.OnlyAcrossFlow) push = push.Across(heading);
        return wing.HasOwnDrag ? push - heading * drag : push;
    }
}
