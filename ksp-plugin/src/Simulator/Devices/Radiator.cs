using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>A radiator's switch. It cools the cores of drills and converters, and no part's skin.</summary>
public sealed class Radiator(CraftPart part, RadiatorInfo info)
    : Device(part, info.Folds ? "ModuleDeployableRadiator" : "ModuleActiveRadiator")
{
    public override IEnumerable<Button> Buttons
    {
        get
        {
            var name = Part.IsDeployed ? info.OffButton : info.OnButton;
            return [Button(name, $"{name} Radiator", () => Part.IsDeployed = !Part.IsDeployed)];
        }
    }
}
