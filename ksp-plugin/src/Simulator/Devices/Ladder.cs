using KspMcp.Core.Crafts;

namespace KspMcp.Simulator.Devices;

/// <summary>A telescopic ladder. It moves at once.</summary>
public sealed class Ladder(CraftPart part) : Device(part, "RetractableLadder")
{
    public override IEnumerable<Button> Buttons => Part.IsDeployed
        ? [Button("Retract", "Retract Ladder", () => Part.IsDeployed = false)]
        : [Button("Extend", "Extend Ladder", () => Part.IsDeployed = true)];
}
