using KspMcp.Core.Crafts;
using KspMcp.Simulator.Devices;

namespace KspMcp.Simulator.Eva;

/// <summary>A kerbal outside needs neither a probe core nor charge to take orders.</summary>
public sealed class Suit(CraftPart part) : Device(part, "KerbalEVA")
{
    public override void Step(VesselSystems vessel) => vessel.IsCommandable = true;
}
