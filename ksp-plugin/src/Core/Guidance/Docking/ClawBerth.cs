using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Docking.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Guidance.Docking;

/// <summary>A claw, and the place on the target that it is to take hold of.</summary>
/// <param name="Point">From the target's centre of mass, on the target's axes, as is the next.</param>
public sealed record ClawBerth(string Own, double KeepOut, Vec3 Point, Vec3 Outward) : IBerth
{
    /// <summary>Chooses the grip, and arms the claw.</summary>
    public static ClawBerth Choose(Rocket rocket, IVessel target, VesselState targetState, string clawId)
    {
        var ownCraft = rocket.Vessel.Describe();
        var claw = ownCraft.Require(clawId);
        if (!claw.IsDeployed) rocket.Vessel.Press(clawId, ClawInfo.ArmButton);

        var farCraft = target.Describe();
        var control = farCraft.ControlRotation();
        var towardsVessel = targetState.Attitude.Inverse * (rocket.State.Position - targetState.Position).Unit;
        var grip = GripChoice.Best(farCraft, claw, control * UnityAxes.Swap(towardsVessel));
        var reaches = DockingPorts.Reach(ownCraft, claw.ToCraft(ClawInfo.TipIn(claw.Info.Bounds)))
            + DockingPorts.Reach(farCraft, grip.Point);

        Vec3 OnVesselAxes(Vec3 vector) => UnityAxes.Swap(control.Inverse * vector);
        var lever = grip.Point - Craft.CenterOfMass(farCraft.Parts());
        return new ClawBerth(clawId, reaches + ApproachCorridor.Gap, OnVesselAxes(lever), OnVesselAxes(grip.Outward));
    }

    public (Vec3 Position, Vec3 Direction) FarPose(IVessel target, VesselState targetState) =>
        (targetState.Position + targetState.Attitude * Point, targetState.Attitude * Outward);
}
