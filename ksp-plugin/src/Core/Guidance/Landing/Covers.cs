using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>
/// The last stages that a lander drops before it stands on its legs, if they hold heat shields and no engine. It keeps
/// them through the heat. One that trails goes once the parachutes are out, and the air carries it off. One that leads
/// would be pressed against the lander, so it goes only when the canopies have slowed that.
/// </summary>
public sealed class Covers
{
    /// <summary>The Mach number below which the air burns nothing.</summary>
    public const double CoolMach = 1.5;

    // Pa of dynamic pressure under which a bare shield falls away.
    private const double CalmPressure = 700;

    private readonly int landingStage;

    // The stages that drop anything from the tail's side of the centre of mass.
    private readonly HashSet<int> leading = [];

    /// <summary>None: all is dropped before the air.</summary>
    public Covers(int landingStage) => EntryStage = this.landingStage = landingStage;

    /// <param name="dropStages">Every part, with the stage that drops it.</param>
    /// <param name="nose">In the craft's space.</param>
    public Covers(Dictionary<CraftPart, int> dropStages, int currentStage, int landingStage, Vec3 nose)
        : this(landingStage)
    {
        var dropped = dropStages.Keys.ToLookup(part => dropStages[part]);
        var center = Craft.CenterOfMass([.. dropStages.Keys.Where(part => dropStages[part] < landingStage)]);
        var stages = Enumerable.Range(landingStage, currentStage - landingStage)
            .TakeWhile(stage => dropped[stage].All(part => part.Engine is null));
        foreach (var stage in stages)
        {
            if (dropped[stage].Any(EntryShape.IsShield)) EntryStage = stage + 1;
            if (dropped[stage].Any(part => (part.MassCenter - center).Dot(nose) < 0)) leading.Add(stage);
        }
    }

    /// <summary>The stage that has fired last when it meets the air.</summary>
    public int EntryStage { get; }

    /// <summary>Legs may reach past a shield, but that must still go before the engines behind it can burn.</summary>
    /// <returns>The last stage that drops one, of those after this one that drop no engine or leg; else this.</returns>
    public static int PastShields(Dictionary<CraftPart, int> dropStages, int stage)
    {
        var dropped = dropStages.Keys.ToLookup(part => dropStages[part]);
        return Enumerable.Range(0, stage).Reverse()
            .TakeWhile(next => dropped[next].All(part => part.Engine is null && !part.Info.IsLandingGear))
            .Where(next => dropped[next].Any(EntryShape.IsShield))
            .DefaultIfEmpty(stage)
            .Last();
    }

    /// <summary>The stage that should have fired last by now, in a fall through air.</summary>
    public int DueStage(VesselState state, bool areParachutesOut)
    {
        var next = state.Stage - 1;
        if (state.Stage > EntryStage || next < landingStage || !areParachutesOut) return EntryStage;
        var isDue = state.Mach < CoolMach && (!leading.Contains(next) || state.DynamicPressure < CalmPressure);
        return isDue ? next : EntryStage;
    }
}
