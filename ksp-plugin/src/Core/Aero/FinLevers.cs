using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Aero;

/// <summary>The torque of a craft's control surfaces in pitch, yaw and roll, about some point.</summary>
public sealed class FinLevers
{
    private readonly List<Fin> fins = [];
    private readonly Vec3 pivot;
    private readonly Quat control;

    /// <param name="control">How the control part is turned.</param>
    public FinLevers(IEnumerable<CraftPart> parts, Vec3 pivot, Quat control)
    {
        this.pivot = pivot;
        this.control = control;
        foreach (var part in parts)
        {
            if (part is not { Info.Wing: { } wing, SteeringSurface: { } surface }) continue;
            var panel = new WingPanel(part, wing);
            var (normal, axes) = (part.Rotation * wing.Normal, part.Tweakables.SurfaceAxes);
            var arm = FinArm(panel.Position, normal);
            fins.Add(new Fin(panel, surface, arm.Scale(axes), StrayArm(panel.Position, normal).Scale(axes)));
        }
    }

    /// <summary>The share of their travel that they move in a second, on average.</summary>
    public double SlewRate =>
        fins.Count == 0 ? double.PositiveInfinity : fins.Average(fin => fin.Surface.Speed / fin.Surface.Range);

    /// <summary>kN·m at full stick, flying nose first.</summary>
    public Vec3 Torque(double speed, double density, double mach)
    {
        var velocity = control * Vec3.UnitY * speed;
        var sum = Vec3.Zero;
        foreach (var fin in fins) sum += fin.Arm * fin.Panel.SteeringForce(fin.Surface, velocity, density, mach);
        return sum;
    }

    /// <summary>kN·m: in y the roll that full yaw gives, and in z the yaw that full roll does.</summary>
    public Vec3 StrayTorque(double speed, double density, double mach)
    {
        var velocity = control * Vec3.UnitY * speed;
        var sum = Vec3.Zero;
        foreach (var fin in fins) sum += fin.Stray * fin.Panel.SteeringForce(fin.Surface, velocity, density, mach);
        return sum;
    }

    /// <summary>A fin moves for each axis as far as it faces the way that it must push.</summary>
    private Vec3 FinArm(Vec3 point, Vec3 normal)
    {
        double About(Vec3 axis)
        {
            var travel = axis.Cross(OnAxes(point - pivot));
            return Math.Pow(travel.Unit.Dot(OnAxes(normal)), 2) * travel.Length;
        }

        return new Vec3(About(Vec3.UnitX), About(Vec3.UnitY), About(Vec3.UnitZ));
    }

    private Vec3 StrayArm(Vec3 point, Vec3 normal)
    {
        var (lever, facing) = (OnAxes(point - pivot), OnAxes(normal));
        Vec3 Turn(Vec3 axis) => lever.Cross(facing) * axis.Cross(lever).Unit.Dot(facing);
        return new Vec3(0, Turn(Vec3.UnitY).Z, Turn(Vec3.UnitZ).Y);
    }

    private Vec3 OnAxes(Vec3 inCraft) => UnityAxes.Swap(control.Inverse * inCraft);

    private sealed record Fin(WingPanel Panel, ControlSurfaceInfo Surface, Vec3 Arm, Vec3 Stray);
}
