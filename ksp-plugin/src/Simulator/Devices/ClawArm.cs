using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>Opens and shuts a claw's fingers. Only an armed claw grabs.</summary>
public sealed class ClawArm(CraftPart part) : Device(part, "ModuleAnimateGeneric")
{
    public override IEnumerable<Button> Buttons => Part.IsGrappled
        ? []
        : [Button(ClawInfo.ArmButton, Part.IsDeployed ? "Disarm" : "Arm", () => Part.IsDeployed = !Part.IsDeployed)];
}
