using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

/// <summary>The simulator's drills, converters, scanners and radiators, as the game's modules and as saved.</summary>
public static class MiningMirror
{
    public static void Show(PartMirror part)
    {
        var source = part.Source;
        foreach (var module in part.Part.Modules.All)
        {
            if (module is ModuleAnimationGroup animation) animation.isDeployed = source.IsDeployed;
            if (module is ModuleActiveRadiator radiator) radiator.IsCooling = source.IsDeployed;
            if (module is BaseConverter converter and not ModuleScienceConverter)
                converter.IsActivated = source.RunningRecipes.Contains(converter.Index);
        }
    }

    /// <param name="part">As it is saved, with a node for each module.</param>
    public static void Save(ConfigNode part, CraftPart source)
    {
        var recipe = 0;
        foreach (var module in part.Nodes)
        {
            var name = module.GetValue("name");
            if (name == "ModuleAnimationGroup") module.Set("isDeployed", source.IsDeployed);
            if (name == "ModuleActiveRadiator") module.Set("IsCooling", source.IsDeployed);
            if (name == "ModuleDeployableRadiator")
                module.Set("deployState", source.IsDeployed ? "EXTENDED" : "RETRACTED");
            if (name is not (ConverterInfo.DrillModule or ConverterInfo.ConverterModule)) continue;
            module.Set("IsActivated", source.RunningRecipes.Contains(recipe));
            recipe++;
        }
    }

    public static List<ResourceRatio> RatiosOf(IEnumerable<IFields> items) =>
        [.. items.Select(each => new ResourceRatio(each.Text("ResourceName"), each.Number("Ratio") ?? 0))];
}

public readonly struct ResourceRatio(string resourceName, double ratio)
{
    public readonly string ResourceName = resourceName;
    public readonly double Ratio = ratio;
}

public partial class BaseConverter
{
    public List<ResourceRatio> inputList, outputList;

    public int Index => part.Modules.All.OfType<BaseConverter>().ToList().IndexOf(this);

    public virtual void StartResourceConverter() => Switch(on: true);
    public virtual void StopResourceConverter() => Switch(on: false);
    public virtual double GetCoreTemperature() => part.Mirror.Source.CoreTemperature ?? 0;

    private void Switch(bool on)
    {
        Physics.Host.Mining.SetRunning(part.Mirror.Source.Id, Index, on);
        MiningMirror.Show(part.Mirror);
    }
}

public partial class ResourceMap
{
    public static ResourceMap Instance { get; } = new();

    public float GetAbundance(AbundanceRequest request) => (float)(request.ExcludeVariance
        ? Physics.Host.Mining.MeanOre(BodyOf(request.BodyId), request.BiomeName.Replace(" ", ""))
        : Physics.Host.Mining.OreAt(BodyOf(request.BodyId), request.Latitude, request.Longitude));

    public bool IsPlanetScanned(int planetId) => Physics.IsOn && Physics.Host.Mining.IsSurveyed(BodyOf(planetId));

    public bool IsBiomeUnlocked(int planetId, string biomeName) =>
        Physics.IsOn && Physics.Host.Mining.IsAnalysed(BodyOf(planetId), biomeName.Replace(" ", ""));

    private static KspMcp.Core.Orbits.Body BodyOf(int id) =>
        Physics.Host.Bodies.First(body => body.Name == FlightGlobals.Bodies[id].bodyName);
}

public partial class CelestialBody
{
    public int flightGlobalsIndex => FlightGlobals.Bodies.IndexOf(this);
}
