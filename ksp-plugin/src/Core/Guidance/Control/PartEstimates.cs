using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Structure;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// What a vessel's parts tell attitude control that the game does not report, or reports badly. The game's figure for a
/// torque only bounds the estimate, since it knows of controls that are locked.
/// </summary>
public sealed class PartEstimates(VesselState state, Propulsion propulsion)
{
    // The game's figures for gimbals and control surfaces have been seen at from 0.2 to 6 times the truth.
    private const double LeastMisreport = 0.2, MostMisreport = 6;

    private ControlLevers? levers;
    private (double Ut, Vec3 Torque) surfaces = (double.NaN, Vec3.Zero);

    private ControlLevers Levers =>
        levers = levers?.Craft == propulsion.Craft ? levers : new ControlLevers(propulsion.Craft);

    /// <summary>Hz. It takes several passes over the parts.</summary>
    public double BendingFrequency() => RitzModes.LowestFrequency(propulsion.Craft);

    /// <summary>kN·m at full stick and the present thrust.</summary>
    public Vec3 GimbalTorque() =>
        state.GimbalTorque.LengthSquared > 0 ? Bounded(Levers.Gimbals(state.Engines), state.GimbalTorque) : Vec3.Zero;

    /// <summary>kN·m at full stick in the present air.</summary>
    public Vec3 SurfaceTorque()
    {
        if (state.SurfaceTorque.LengthSquared == 0) return Vec3.Zero;
        if (surfaces.Ut != state.Ut)
            surfaces = (state.Ut, Levers.Surfaces(state.SurfaceVelocity.Length, state.AirDensity, state.Mach));
        return Bounded(surfaces.Torque, state.SurfaceTorque);
    }

    /// <summary>One that mixes nothing, for any craft but a shuttle.</summary>
    /// <param name="torque">All that it has.</param>
    /// <param name="gimbalFactor">What its gimbals have been measured to give, over their estimate.</param>
    public YawRollMixer Mixer(Vec3 torque, double gimbalFactor)
    {
        if (!Levers.IsShuttle) return default;
        var stray = Levers.StrayTorque(state, gimbalFactor);
        return YawRollMixer.Of((Yaw: stray.Z, Roll: stray.Y), torque);
    }

    private static Vec3 Bounded(Vec3 torque, Vec3 reported)
    {
        double About(int axis) =>
            Scalar.Clamp(torque[axis], reported[axis] / MostMisreport, reported[axis] / LeastMisreport);
        return new Vec3(About(0), About(1), About(2));
    }
}
