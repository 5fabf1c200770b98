using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Mining;

/// <summary>The temperature at which a working core settles, where its heat is what the radiators take away.</summary>
public static class CoreHeat
{
    // Halvings that find the temperature to a tenth of a kelvin.
    private const int Bisections = 15;

    // kW by which a core's heat may pass its cooling, since the two are often meant to be equal.
    private const double Rounding = 1e-3;

    /// <summary>kW that it takes to hold a core at its goal, or as near to that as radiators can bring it.</summary>
    public static double CoolingNeeded(CoreHeatInfo core, IEnumerable<Recipe> running) =>
        Math.Min(core.MostCooling, Heat(running, core.Goal));

    /// <summary>For each working part that has a core: K. At its shutdown temperature it switches itself off.</summary>
    /// <param name="radiators">Those that are at work.</param>
    public static Dictionary<CraftPart, double> Settled(
        ILookup<CraftPart, Recipe> working, IEnumerable<CraftPart> radiators)
    {
        var cores = working.Select(each => each.Key).Where(part => CoreOf(part) is not null).ToList();
        var needed = cores.ToDictionary(part => part, part => CoolingNeeded(CoreOf(part)!, working[part]));
        var given = cores.ToDictionary(part => part, _ => 0.0);

        // A radiator shares itself among the cores that it reaches by what each lacks. Local ones have less choice.
        foreach (var part in radiators.OrderBy(part => !part.Info.Module<RadiatorInfo>()!.IsLocal))
        {
            var radiator = part.Info.Module<RadiatorInfo>()!;
            var reached = cores.FindAll(core => !radiator.IsLocal || IsBeside(part, core));
            var lacking = reached.Sum(core => needed[core] - given[core]);
            var share = lacking > 0 ? Math.Min(1, radiator.Cooling / lacking) : 0;
            foreach (var core in reached) given[core] += share * (needed[core] - given[core]);
        }
        return cores.ToDictionary(part => part, part => Balance(CoreOf(part)!, [.. working[part]], given[part]));
    }

    private static CoreHeatInfo? CoreOf(CraftPart part) => part.Info.Module<CoreHeatInfo>();

    private static bool IsBeside(CraftPart radiator, CraftPart core) =>
        radiator.Parent is { } mount && (mount == core || mount == core.Parent || mount.Parent == core);

    private static double Heat(IEnumerable<Recipe> running, double temperature) =>
        running.Sum(recipe => recipe.Heat.At(temperature)) * CoreHeatInfo.KilowattsPerUnit;

    /// <summary>A core makes less heat as it warms. What it radiates by itself is left out.</summary>
    private static double Balance(CoreHeatInfo core, List<Recipe> running, double cooling)
    {
        bool Warms(double temperature) => cooling <= 0 || Heat(running, temperature) > cooling + Rounding;
        var (cool, hot) = (core.Goal, core.Shutdown);
        if (!Warms(cool)) return cool;
        for (var i = 0; i < Bisections; i++)
        {
            var middle = (cool + hot) / 2;
            if (Warms(middle)) cool = middle;
            else hot = middle;
        }
        return hot;
    }
}
