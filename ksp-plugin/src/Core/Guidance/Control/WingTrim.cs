using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// Lets a shuttle fly a rocket's climb. A phase says where the thrust should point, and means by that a push across its
/// path. Wings would give many times as much at that angle, so this finds the attitude at which thrust and lift
/// together give about that. It also keeps the wings level, on whichever side they began.
/// </summary>
public sealed class WingTrim(VesselState state, Propulsion propulsion)
{
    // m/s below which there is no airflow to go by, and Pa below which wings do nothing.
    private const double LeastSpeed = 20, LeastPressure = 20;

    // Halvings of the search for its angle of attack, and the radians between which that lies.
    private const int Halvings = 12;
    private const double MostAngle = 30 * Scalar.Degree;

    // In thick air a phase may ask for only a degree or two, which on thrust alone could not outweigh an error in the
    // lift. So this share of what its wings give at that angle is added, up to so many times the thrust's own.
    private const double LiftShare = 0.6, MostHelp = 2.5, ProbeAngle = 4 * Scalar.Degree;

    // The sine of a lean from the vertical that shows which way the climb is going.
    private const double LeastLean = 0.1;

    // Radians a second at which it rolls to that.
    private const double RollRate = 5 * Scalar.Degree;

    private (int Parts, AircraftShape? Shape)? known;

    // Across the plane of its path, the way that its right wing points.
    private Vec3? rightWing;

    /// <summary>The demand as it is, for a vessel that is no aircraft or is not in the air.</summary>
    public Demand Adapt(in Demand demand)
    {
        var airflow = state.SurfaceVelocity;
        if (state.AirDensity <= 0 || state.IsOnGround || demand.Axis is not null || Shape() is not { } shape)
            return demand;
        var right = RightWing(airflow, demand.Direction);
        var level = demand with { Roll = new RollTarget(Vec3.UnitX, right) };
        if (airflow.Length < LeastSpeed || state.DynamicPressure < LeastPressure) return level;

        var asked = airflow.Across(right).AngleAbout(right, demand.Direction.Across(right));
        if (Math.Abs(asked) > 2 * MostAngle) return level;
        var offset = AngleOfAttack(shape, asked) - asked;
        return level with { Axis = new Vec3(0, Math.Sin(offset), Math.Cos(offset)) };
    }

    private AircraftShape? Shape()
    {
        if (known?.Parts != state.PartCount)
        {
            var craft = propulsion.Craft;
            known = (state.PartCount, AircraftShape.IsAircraft(craft) ? new AircraftShape(craft) : null);
        }
        return known.Value.Shape;
    }

    private Vec3 RightWing(Vec3 airflow, Vec3 direction)
    {
        var present = rightWing ?? state.Attitude * Vec3.UnitX;
        var leaning = airflow.Length > LeastSpeed ? airflow.Unit + direction.Unit : direction.Unit;
        var across = leaning.Cross(state.Up);
        var wanted = across.Length > LeastLean ? across.Unit * (across.Dot(present) < 0 ? -1 : 1) : present;
        var step = RollRate * state.StepLength;
        var share = step / Math.Max(step, present.AngleTo(wanted));
        present = (present + (wanted - present) * share).Unit;
        rightWing = present;
        return present;
    }

    /// <param name="asked">Radians above the airflow at which a rocket would point its thrust.</param>
    private double AngleOfAttack(AircraftShape shape, double asked)
    {
        var axis = propulsion.ThrustAxis;
        var cant = Math.Atan2(-axis.Y, axis.Z);
        var thrust = propulsion.Thrust;
        double Lift(double angle) => state.DynamicPressure * shape.Polar.At(angle, state.Mach).Lift;
        var wings = LiftShare * (Lift(ProbeAngle) - Lift(0)) / ProbeAngle;
        var push = (thrust + Math.Min(wings, MostHelp * thrust)) * Math.Sin(asked);
        var (low, high) = (-MostAngle, MostAngle);
        for (var i = 0; i < Halvings; i++)
        {
            var angle = (low + high) / 2;
            if (thrust * Math.Sin(angle + cant) + Lift(angle) < push) low = angle;
            else high = angle;
        }
        return (low + high) / 2;
    }
}
