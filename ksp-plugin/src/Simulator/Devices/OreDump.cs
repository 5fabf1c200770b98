using KspMcp.Core.Crafts;

namespace KspMcp.Simulator.Devices;

/// <summary>Empties an ore tank overboard.</summary>
public sealed class OreDump(CraftPart part) : Device(part, ModuleName)
{
    public const string ModuleName = "ModuleFuelJettison";

    public override IEnumerable<Button> Buttons =>
        [Button("FuelJettison", "Jettison Tank Contents", () => Part.Tanks.ForEach(tank => tank.Amount = 0))];
}
