using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Vessels;

/// <summary>The controls as they are set, SAS, and the delay before either acts.</summary>
public sealed class FlightControls
{
    // The share of the body's radius up to which SAS steers by the airflow, as the navball does on Kerbin.
    private const double SurfaceModeShare = 0.06;

    // m/s below which there is no prograde to hold.
    private const double LeastSpeed = 1;

    // rad/s below which SAS takes the nose's direction as the one to hold.
    private const double Settled = 0.01;

    private readonly Queue<(double Throttle, Stick Stick)> pending;
    private readonly VesselState state = new();
    private AttitudeController sas;
    private Vec3? held;

    public FlightControls(int delay)
    {
        pending = new Queue<(double, Stick)>(Enumerable.Repeat((0.0, default(Stick)), delay));
        sas = new AttitudeController(state);
    }

    public double Throttle { get; set; }
    public Stick? Stick { get; set; }
    public HashSet<ActionGroup> Groups { get; } = [];
    public SasMode SasMode { get; set; }

    /// <summary>The level of probe core that a mode takes. Target and manoeuvre modes are not modelled.</summary>
    public static int? LevelFor(SasMode mode) => mode switch
    {
        SasMode.StabilityAssist => 0,
        SasMode.Prograde or SasMode.Retrograde => 1,
        SasMode.Target or SasMode.AntiTarget or SasMode.Maneuver => null,
        _ => 2,
    };

    /// <summary>Takes the controls of this step, and gives those that now reach the parts.</summary>
    public (double Throttle, Stick Stick) Pass(SimVessel vessel, bool hasSas)
    {
        var stick = vessel.Signal.AllowsSteering ? Stick ?? default : default;
        if (hasSas && Groups.Contains(ActionGroup.Sas) && stick.Rotation.LengthSquared == 0)
        {
            vessel.Read(state);
            // SAS is aboard, and needs no link. It does not remember its aim through a warp.
            state.Signal = Signal.Perfect;
            if (state.Packed) held = null;
            sas.Steer(Vec3.UnitZ, Aim());
            stick = stick with { Rotation = sas.Stick };
        }
        else if (held is not null || sas.Stick.LengthSquared > 0)
        {
            held = null;
            sas = new AttitudeController(state);
        }
        pending.Enqueue((Throttle, stick));
        return pending.Dequeue();
    }

    private Vec3 Aim()
    {
        var velocity = state.Altitude < SurfaceModeShare * state.Body.Radius ? state.SurfaceVelocity : state.Velocity;
        if (SasMode == SasMode.StabilityAssist || velocity.Length < LeastSpeed)
        {
            if (state.AngularVelocity.Length < Settled) held ??= state.Nose;
            return held ?? state.Nose;
        }
        held = null;
        var normal = state.Position.Cross(velocity);
        return SasMode switch
        {
            SasMode.Prograde => velocity,
            SasMode.Retrograde => -velocity,
            SasMode.Normal => normal,
            SasMode.Antinormal => -normal,
            SasMode.RadialOut => velocity.Cross(normal),
            _ => normal.Cross(velocity),
        };
    }
}
