using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>
/// The model's force and torque on an aircraft, as straight lines about one airflow. All is for a pascal of dynamic
/// pressure, and on the vessel's axes.
/// </summary>
public sealed class AirDerivatives
{
    // The sine of the angle by which the airflow is nudged, and radians that the craft turns in each metre flown.
    private const double Nudge = 0.02, SpinNudge = 0.002;

    private readonly Vec3 airflow;
    private readonly (Vec3 Force, Vec3 Torque) here, bySlip, byAttack;
    private readonly Vec3 damping;

    /// <param name="velocity">Through the air.</param>
    public AirDerivatives(AircraftShape shape, Vec3 velocity, double density, double mach)
    {
        var speed = velocity.Length;
        var pressure = density * speed * speed / 2;
        airflow = velocity.Unit;
        here = Load(airflow, Vec3.Zero);
        bySlip = Slope(Vec3.UnitX);
        byAttack = Slope(Vec3.UnitY);
        damping = new Vec3(Damping(Vec3.UnitX), Damping(Vec3.UnitY), Damping(Vec3.UnitZ));

        (Vec3 Force, Vec3 Torque) Load(Vec3 flow, Vec3 spin)
        {
            var control = shape.Control;
            var moving = control * UnityAxes.Swap(flow.Unit) * speed;
            var turning = control * UnityAxes.SwapAxial(spin) * speed;
            var (force, torque) = shape.Model.Load(moving, turning, density, mach, shape.Center);
            var back = control.Inverse;
            return (UnityAxes.Swap(back * force) / pressure, UnityAxes.SwapAxial(back * torque) / pressure);
        }

        (Vec3 Force, Vec3 Torque) Slope(Vec3 way)
        {
            var across = airflow + way * Nudge;
            var forward = Math.Sqrt(Math.Max(0, 1 - across.X * across.X - across.Y * across.Y));
            var (force, torque) = Load(new Vec3(across.X, across.Y, forward * Math.Sign(airflow.Z)), Vec3.Zero);
            return ((force - here.Force) / Nudge, (torque - here.Torque) / Nudge);
        }

        double Damping(Vec3 axis) => (Load(airflow, axis * SpinNudge).Torque - here.Torque).Dot(axis) / SpinNudge;
    }

    /// <summary>kN·m for each radian that the nose is turned, in pitch and yaw. Above 0 it turns it further.</summary>
    public Vec3 Stiffness => new(byAttack.Torque.X, -bySlip.Torque.Y, 0);

    /// <summary>What that gains for each metre by which the air acts further ahead.</summary>
    public Vec3 StiffnessByShift => new(-byAttack.Force.Y, -bySlip.Force.X, 0);

    /// <summary>kN·m for each rad/s of turning, at a speed. It is below 0.</summary>
    public Vec3 Damping(double speed) => damping / speed;

    /// <param name="flow">A unit vector.</param>
    public Vec3 Torque(Vec3 flow) =>
        here.Torque + bySlip.Torque * (flow.X - airflow.X) + byAttack.Torque * (flow.Y - airflow.Y);

    /// <summary>What that gains for each metre by which the air acts further ahead.</summary>
    public Vec3 TorqueByShift(Vec3 flow) =>
        Vec3.UnitZ.Cross(here.Force + bySlip.Force * (flow.X - airflow.X) + byAttack.Force * (flow.Y - airflow.Y));
}
