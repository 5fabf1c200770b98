using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>The switches and the core of a drill, a converter or a fuel cell. The plant does the work.</summary>
/// <param name="deployer">Null for one that needs no deploying.</param>
public sealed class Converter(CraftPart part, ConverterInfo info, Deployer? deployer)
    : Device(part, info.Drill is null ? ConverterInfo.ConverterModule : ConverterInfo.DrillModule)
{
    // K, of a core at rest.
    private const double Ambient = 280;

    // Seconds in which a core goes most of the way to the temperature where it settles. A guess.
    private const double WarmingTime = 60;

    // K below its shutdown temperature from which a core that is bound for it has reached it.
    private const double NearEnough = 5;

    private readonly CoreHeatInfo? core = part.Info.Module<CoreHeatInfo>();

    public double Temperature => Part.CoreTemperature ?? Ambient;

    public override IEnumerable<Button> Buttons => deployer is { Part.IsDeployed: false }
        ? []
        : info.Recipes.Select((recipe, index) => Part.RunningRecipes.Contains(index)
            ? Button("StopResourceConverter", $"Stop {NameOf(recipe)}", () => Switch(index, on: false))
            : Button("StartResourceConverter", $"Start {NameOf(recipe)}", () => Switch(index, on: true)));

    public override IEnumerable<Dial> Dials =>
        core is null ? [] : [Readout("coreTempDisplay", "Core Temp", Math.Round(Temperature, 1))];

    public void Switch(int recipe, bool on)
    {
        var others = Part.RunningRecipes.Where(index => index != recipe);
        var starts = on && deployer is not { IsReady: false };
        Part.RunningRecipes = [.. starts ? others.Append(recipe).OrderBy(index => index) : others];
    }

    /// <param name="towards">K; null for a core that is idle.</param>
    public void Warm(double? towards, double step)
    {
        if (core is null) return;
        var end = towards ?? Ambient;
        Part.CoreTemperature = end + (Temperature - end) * Math.Exp(-step / WarmingTime);
        if (end >= core.Shutdown && Temperature > core.Shutdown - NearEnough) Part.RunningRecipes = [];
    }

    private static string NameOf(Recipe recipe) => string.Join("+", recipe.Outputs.Select(output => output.Resource));
}
