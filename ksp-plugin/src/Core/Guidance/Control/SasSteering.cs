using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>Steers as a player must with a probe that is out of touch: by the SAS mode that points nearest.</summary>
public sealed class SasSteering(IVessel vessel, VesselState state)
{
    // Radians by which another mode must be better, so that it does not swing between two.
    private const double Hysteresis = 2 * Scalar.Degree;

    // rad/s under which stability assist would hold the vessel where it points now.
    private const double Steady = 0.01;

    // The share of the body's radius up to which the navball, and so SAS, goes by the ground.
    private const double SurfaceModeShare = 0.06;

    private static readonly SasMode[] Pointing =
    [
        SasMode.Prograde, SasMode.Retrograde, SasMode.Normal, SasMode.Antinormal, SasMode.RadialOut, SasMode.RadialIn,
    ];

    private readonly HashSet<SasMode> refused = [];
    private SasMode? mode;

    /// <summary>Radians off its aim at which the mode in use will leave the vessel.</summary>
    public double Miss { get; private set; }

    /// <summary>The link is back, and guidance has switched SAS off.</summary>
    public void Forget() => mode = null;

    /// <param name="axis">On the vessel's axes.</param>
    /// <param name="direction">In the inertial frame.</param>
    /// <param name="onlyHolds">Nothing is due yet, so it keeps the attitude that it has.</param>
    public void Steer(Vec3 axis, Vec3 direction, bool onlyHolds)
    {
        double MissOf(SasMode each) => each == SasMode.StabilityAssist
            ? (state.Attitude * axis).AngleTo(direction)
            : DirectionOf(each).AngleTo(direction) + axis.AngleTo(Vec3.UnitZ);

        var mayHold = mode is null or SasMode.StabilityAssist || state.AngularVelocity.Length < Steady;
        SasMode[] holding = mayHold || onlyHolds ? [SasMode.StabilityAssist] : [];
        var ranked = holding.Concat(onlyHolds ? [] : Pointing)
            .Where(each => !refused.Contains(each))
            .OrderBy(each => MissOf(each) - (each == (mode ?? SasMode.StabilityAssist) ? Hysteresis : 0));
        foreach (var candidate in ranked)
        {
            if (!TrySet(candidate)) continue;
            Miss = MissOf(candidate);
            return;
        }
        Miss = MissOf(SasMode.StabilityAssist);
    }

    private bool TrySet(SasMode wanted)
    {
        if (mode == wanted && vessel.GetGroup(ActionGroup.Sas)) return true;
        var isSet = vessel.TrySetSasMode(wanted);
        if (isSet) mode = wanted;
        else refused.Add(wanted);
        return isSet;
    }

    private Vec3 DirectionOf(SasMode pointing)
    {
        var velocity = state.Altitude < SurfaceModeShare * state.Body.Radius ? state.SurfaceVelocity : state.Velocity;
        var normal = state.Position.Cross(velocity);
        return pointing switch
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
