using KspMcp.Core.Parts;

namespace KspMcp.Core.Mining;

/// <summary>A part's share in mining, as the catalogue and a manifest give it.</summary>
public static class PlantRows
{
    /// <param name="efficiency">Of a recipe on the craft in hand; by default, with all the cooling it needs.</param>
    /// <returns>Null for a part that has no such share.</returns>
    public static PlantFigures? Of(PartInfo part, Func<Recipe, double>? efficiency = null)
    {
        var (radiator, scanner) = (part.Module<RadiatorInfo>(), part.Module<ScannerInfo>());
        if (part.Converter is null && radiator is null && scanner is null) return null;
        var recipes = part.Converter?.Recipes ?? [];
        var core = part.Module<CoreHeatInfo>();
        return new PlantFigures
        {
            Recipes = [.. recipes.Select(recipe => Row(recipe, efficiency?.Invoke(recipe) ?? 1))],
            Reach = part.Converter?.Drill?.Reach ?? 0,
            CoolingNeeded = core is null ? 0 : CoreHeat.CoolingNeeded(core, recipes.Take(1)),
            Cooling = radiator?.Cooling ?? 0,
            CoolsNearbyOnly = radiator?.IsLocal ?? false,
            ChargeUse = radiator?.ChargeRate ?? 0,
            Scanner = scanner?.Kind,
        };
    }

    private static RecipeRow Row(Recipe recipe, double efficiency) => new()
    {
        Inputs = ByResource(recipe.Inputs),
        Outputs = ByResource(recipe.Outputs),
        Drills = recipe.Drill is not null,
        LeastOre = recipe.Drill?.LeastAbundance ?? 0,
        BaseSkill = recipe.BaseSkill,
        SkillPerLevel = recipe.SkillPerLevel,
        Efficiency = efficiency,
    };

    private static Dictionary<string, double> ByResource(IEnumerable<Ingredient> ingredients) => ingredients
        .GroupBy(each => each.Resource)
        .ToDictionary(alike => alike.Key, alike => alike.Sum(each => each.Rate));
}
