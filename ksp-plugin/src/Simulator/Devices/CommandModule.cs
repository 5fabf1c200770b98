using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>A pod gives control while it has its crew, and a probe core while it has charge.</summary>
public sealed class CommandModule(CraftPart part, CommandInfo info) : Device(part, "ModuleCommand")
{
    public override void Step(VesselSystems vessel)
    {
        var hasCrew = Part.Crew >= info.MinimumCrew;
        var hasPower = info.ChargeRate == 0 || vessel.Charge.Available > FuelSupply.Dregs;
        if (hasCrew && hasPower) vessel.IsCommandable = true;
        if (!vessel.IsUnloaded) vessel.Charge.Draw(info.ChargeRate * vessel.Step);
    }
}
