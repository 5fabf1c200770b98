using KspMcp.Core.Maths;

namespace KspMcp.Core.Parts;

/// <param name="Rate">Units a second, at full skill and efficiency.</param>
public sealed record Ingredient(string Resource, double Rate);

/// <summary>How far a drill reaches, and the poorest ground that it gets anything from.</summary>
/// <param name="Reach">Metres.</param>
/// <param name="LeastAbundance">0 to 1.</param>
public sealed record DrillInfo(double Reach, double LeastAbundance);

/// <summary>One of the things that a drill, a converter or a fuel cell can be switched on to do.</summary>
/// <param name="Outputs">Those of a drill are to be multiplied by the ground's abundance.</param>
/// <param name="FillShare">Of its outputs' tanks, at which it pauses.</param>
/// <param name="BaseSkill">With no engineer aboard.</param>
/// <param name="Heat">In the game's units, by the core's temperature in K, as is the next.</param>
public sealed record Recipe(
    IReadOnlyList<Ingredient> Inputs,
    IReadOnlyList<Ingredient> Outputs,
    DrillInfo? Drill,
    double FillShare,
    double BaseSkill,
    double SkillPerLevel,
    Curve Heat,
    Curve Efficiency)
{
    public bool MakesCharge => Outputs.Any(output => output.Resource == ResourceInfo.ElectricCharge);

    /// <summary>What its rates are multiplied by. An engineer with no stars counts as one level.</summary>
    /// <param name="engineerLevel">Of the best aboard; null with none.</param>
    public double Skill(int? engineerLevel) => BaseSkill + SkillPerLevel * (engineerLevel + 1 ?? 0);
}

/// <summary>A drill, an ore converter or a fuel cell.</summary>
/// <param name="Recipes">In the order of the part's modules.</param>
public sealed record ConverterInfo(IReadOnlyList<Recipe> Recipes) : IModuleRecord
{
    public const string DrillModule = "ModuleResourceHarvester";
    public const string ConverterModule = "ModuleResourceConverter";

    public DrillInfo? Drill => Recipes.Select(recipe => recipe.Drill).FirstOrDefault(drill => drill is not null);

    public static ConverterInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        var recipes = modules.Where(module => module.IsAny(DrillModule, ConverterModule)).Select(ReadRecipe).ToList();
        return recipes.Count == 0 ? null : new ConverterInfo(recipes);
    }

    private static Recipe ReadRecipe(IModuleFields module)
    {
        var drill = module.IsA(DrillModule)
            ? new DrillInfo(module.Number("ImpactRange") ?? 5, module.Number("HarvestThreshold") ?? 0)
            : null;
        var needsSkill = module.IsOn("UseSpecialistBonus");
        var isHot = module.IsOn("GeneratesHeat");
        return new Recipe(
            Ingredients(module, "inputList"),
            drill is null
                ? Ingredients(module, "outputList")
                : [new Ingredient(module.Text("ResourceName") ?? "", module.Number("Efficiency") ?? 1)],
            drill,
            module.Number("FillAmount") ?? 1,
            BaseSkill: needsSkill ? module.Number("SpecialistBonusBase") ?? 0.05 : 1,
            SkillPerLevel: needsSkill ? module.Number("SpecialistEfficiencyFactor") ?? 0.1 : 0,
            Heat: (isHot ? module.Curve("TemperatureModifier") : null) ?? Curve.Constant(0),
            Efficiency: (isHot ? module.Curve("ThermalEfficiency") : null) ?? Curve.Constant(1));
    }

    private static List<Ingredient> Ingredients(IModuleFields module, string list) => module.Items(list)
        .Select(each => new Ingredient(each.Text("ResourceName") ?? "", each.Number("Ratio") ?? 0))
        .ToList();
}
