using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Analysis.Checks;

/// <summary>Whether probe cores and electric engines will have the charge that they need.</summary>
internal static class PowerChecks
{
    // Seconds: the night of a low orbit at Kerbin.
    private const double Night = 800;

    // Seconds: a trip to the Mun.
    private const double Trip = 6 * 3600;

    public static IEnumerable<Finding> Of(List<CraftPart> parts, Dictionary<CraftPart, int> dropStages) =>
        [.. CheckProbe(parts.FindAll(part => dropStages[part] < 0)), .. CheckElectricEngines(parts, dropStages)];

    /// <param name="kept">The parts that no stage drops.</param>
    private static IEnumerable<Finding> CheckProbe(List<CraftPart> kept)
    {
        if (kept.Exists(part => part is { Crew: > 0, Info.Command: not null })) yield break;
        var cores = kept.FindAll(part => part.Info.Command is { ChargeRate: > 0 });
        var drain = cores.Sum(part => part.Info.Command!.ChargeRate) - kept.Sum(part => part.Info.Power.Constant);
        if (drain <= 0) yield break;

        var seconds = kept.Sum(Charge) / drain;
        var hasPanels = kept.Sum(part => part.Info.Power.Solar) > drain;
        if (seconds >= (hasPanels ? Night : Trip)) yield break;

        var when = hasPanels ? " of shadow" : "";
        var mend = hasPanels ? "a battery" : "a solar panel";
        var message = Invariant($"{Finding.Names(cores)} will drain the batteries in {seconds / 60:F0} min{when}, ")
            + $"and then nothing can fly it. Add {mend}.";
        yield return Finding.Warning("charge_runs_out", message, cores);
    }

    private static IEnumerable<Finding> CheckElectricEngines(
        List<CraftPart> parts, Dictionary<CraftPart, int> dropStages)
    {
        var electric = parts.FindAll(part => EngineDraw(part) > 0);
        if (electric.Count == 0) yield break;

        var partsByDrop = parts.ToLookup(part => dropStages[part]);
        var highestStage = electric.Max(part => part.Stage);
        var supply = AboardByStage(partsByDrop, highestStage, part => part.Info.Power.Constant + part.Info.Power.Solar);
        var charge = AboardByStage(partsByDrop, highestStage, Charge);
        foreach (var engines in electric.GroupBy(part => part.Stage))
        {
            var lacking = engines.Sum(EngineDraw) - supply[engines.Key];
            if (lacking <= 0) continue;
            var seconds = charge[engines.Key] / lacking;
            var message = Invariant($"{Finding.Names(engines)} will drain the batteries in {seconds:F0} s. ")
                + Invariant($"Add solar panels for {lacking:F1} more charge a second.");
            yield return Finding.Warning("charge_runs_out", message, engines);
        }
    }

    /// <summary>For each stage, a sum over the parts that are aboard once it has fired. Stage −1 has none.</summary>
    private static Dictionary<int, double> AboardByStage(
        ILookup<int, CraftPart> partsByDrop, int highestStage, Func<CraftPart, double> term)
    {
        var sums = new Dictionary<int, double> { [-1] = 0 };
        for (var stage = 0; stage <= highestStage; stage++)
            sums[stage] = sums[stage - 1] + partsByDrop[stage - 1].Sum(term);
        return sums;
    }

    /// <summary>Units of charge a second at full throttle.</summary>
    private static double EngineDraw(CraftPart part) => (part.Engine?.ChargeDraw ?? 0) * part.ThrustLimit;

    private static double Charge(CraftPart part) =>
        part.Tanks.Where(tank => IsCharge(tank.Resource) && !tank.Locked).Sum(tank => tank.Amount);

    private static bool IsCharge(ResourceInfo resource) => resource.Name == ResourceInfo.ElectricCharge;
}
