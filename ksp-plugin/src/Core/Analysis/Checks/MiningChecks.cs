using KspMcp.Core.Crafts;
using KspMcp.Core.Mining;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Analysis.Checks;

/// <summary>Whether drills and converters have a tank for their ore, their cooling, and the ground in reach.</summary>
internal static class MiningChecks
{
    // The share of its rate under which a hot core is worth a warning.
    private const double Slow = 0.8;

    public static IEnumerable<Finding> Of(List<CraftPart> parts, Dictionary<CraftPart, int> dropStages)
    {
        var layout = new PlantLayout(parts, dropStages);
        var drills = parts.FindAll(part => part.Info.Converter?.Drill is not null);
        if (drills.Count > 0 && !parts.Exists(part => part.Tanks.Exists(IsForOre)))
        {
            yield return Finding.Warning(
                "no_ore_tank", $"{Finding.Names(drills)} can mine nothing without a tank for ore. Add one.", drills);
        }

        var hot = parts.FindAll(
            part => part.Info.Converter is { } converter && layout.Efficiency(part, converter.Recipes[0]) < Slow);
        if (hot.Count > 0)
        {
            var needed = parts.Sum(part => PlantRows.Of(part.Info)?.CoolingNeeded ?? 0);
            var message = Invariant($"{Finding.Names(hot)} will overheat. The plant needs {needed:F0} kW of radiators")
                + "; a fixed one cools only its parent and the parts joined to that.";
            yield return Finding.Warning("plant_overheats", message, hot);
        }

        var high = drills.FindAll(drill => layout.Shortfall(drill) > 0);
        if (high.Count > 0)
        {
            var message = $"{Finding.Names(high)} may not reach the ground. Mount it lower, pointing down.";
            yield return Finding.Warning("drill_too_high", message, high);
        }
    }

    private static bool IsForOre(Tank tank) => tank.Resource.Name == ResourceInfo.Ore;
}
