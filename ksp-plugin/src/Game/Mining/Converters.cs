using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;
using KspMcp.Game.Parts;
using static ModuleDeployablePart;

namespace KspMcp.Game.Mining;

/// <summary>The state of drills, converters, scanners and radiators, in flight and as it is saved.</summary>
internal static class Converters
{
    /// <summary>In the order of the catalogue's recipes.</summary>
    public static List<BaseConverter> Of(Part part) =>
        part.ModulesOf<BaseConverter>().FindAll(module => module is ModuleResourceHarvester or ModuleResourceConverter);

    public static void Copy(Part part, CraftPart copy)
    {
        if (copy.Info.MustDeploy) copy.IsDeployed = part.ModuleOf<ModuleAnimationGroup>()!.isDeployed;
        if (copy.Info.Module<RadiatorInfo>() is not null)
        {
            copy.IsDeployed = part.ModuleOf<ModuleDeployableRadiator>() is { } panel
                ? panel.deployState is DeployState.EXTENDED or DeployState.EXTENDING
                : part.ModuleOf<ModuleActiveRadiator>()!.IsCooling;
        }
        if (copy.Info.Converter is null) return;
        var converters = Of(part);
        copy.RunningRecipes = [.. Enumerable.Range(0, converters.Count).Where(index => converters[index].IsActivated)];
        if (copy.Info.Module<CoreHeatInfo>() is not null) copy.CoreTemperature = converters[0].GetCoreTemperature();
    }

    public static void Copy(ProtoPartSnapshot part, CraftPart copy)
    {
        string? Saved(string module, string key) => part.FindModule(module)?.moduleValues.GetValue(key);
        if (copy.Info.MustDeploy) copy.IsDeployed = Saved("ModuleAnimationGroup", "isDeployed") == bool.TrueString;
        if (copy.Info.Module<RadiatorInfo>() is { } radiator)
        {
            copy.IsDeployed = radiator.Folds
                ? Saved("ModuleDeployableRadiator", "deployState") is "EXTENDED" or "EXTENDING"
                : Saved("ModuleActiveRadiator", "IsCooling") == bool.TrueString;
        }
        var areOn = part.modules
            .Where(module => module.moduleName is ConverterInfo.DrillModule or ConverterInfo.ConverterModule)
            .Select(module => module.moduleValues.GetValue("IsActivated") == bool.TrueString)
            .Take(copy.Info.Converter?.Recipes.Count ?? 0)
            .ToList();
        copy.RunningRecipes = [.. Enumerable.Range(0, areOn.Count).Where(index => areOn[index])];
    }
}
