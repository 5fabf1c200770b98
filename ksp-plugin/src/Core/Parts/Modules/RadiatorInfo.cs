namespace KspMcp.Core.Parts;

/// <param name="Cooling">kW that it takes from cores.</param>
/// <param name="IsLocal">It cools only its parent, and the parts joined to that.</param>
/// <param name="Folds">It works while it is extended. Any other is switched on and off.</param>
/// <param name="ChargeRate">Units a second.</param>
public sealed record RadiatorInfo(double Cooling, bool IsLocal, bool Folds, double ChargeRate) : IModuleRecord
{
    public string OnButton => Folds ? "Extend" : "Activate";
    public string OffButton => Folds ? "Retract" : "Shutdown";

    public static RadiatorInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleActiveRadiator") is not { } radiator || !radiator.IsOn("isCoreRadiator")) return null;
        return new RadiatorInfo(
            radiator.RequireNumber("maxEnergyTransfer") * CoreHeatInfo.KilowattsPerUnit,
            radiator.IsOn("parentCoolingOnly"),
            Folds: modules.First("ModuleDeployableRadiator") is not null,
            radiator.ChargeRate(ModuleFields.Inputs));
    }
}
