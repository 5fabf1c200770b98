using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Docking;

/// <summary>The two things that a docking brings together.</summary>
public interface IBerth
{
    /// <summary>The id of the vessel's own port or claw.</summary>
    string Own { get; }

    /// <summary>Metres between the two at which the vessels cannot touch, however either is turned.</summary>
    double KeepOut { get; }

    /// <summary>The place on the target, and the way out from it, in the body's inertial frame.</summary>
    (Vec3 Position, Vec3 Direction) FarPose(IVessel target, VesselState targetState);
}
