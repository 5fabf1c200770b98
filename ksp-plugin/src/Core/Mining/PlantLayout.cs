using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Mining;

/// <summary>How well a craft's drills and converters will work, once it stands on the ground.</summary>
public sealed class PlantLayout(List<CraftPart> parts, IReadOnlyDictionary<CraftPart, int> dropStages)
{
    // The cosine of the most by which a drill may lean from straight down.
    private const double LeastCosine = 0.5;

    /// <summary>
    /// The share of its rate that a recipe keeps at the temperature where its core settles, with every radiator and
    /// every drill at work. It is 0 for one that overheats.
    /// </summary>
    public double Efficiency(CraftPart part, Recipe recipe)
    {
        if (part.Info.Module<CoreHeatInfo>() is not { } core) return 1;
        var aboard = AboardWith(part);
        var drills =
            from other in aboard
            from each in other.Info.Converter?.Recipes ?? []
            where other != part && each.Drill is not null
            select (Part: other, Recipe: each);
        var working = drills.Append((Part: part, Recipe: recipe)).ToLookup(each => each.Part, each => each.Recipe);
        var radiators = aboard.Where(each => each.Info.Module<RadiatorInfo>() is not null);
        var temperature = CoreHeat.Settled(working, radiators)[part];
        return temperature < core.Shutdown ? Scalar.Clamp(recipe.Efficiency.At(temperature), 0, 1) : 0;
    }

    /// <summary>
    /// Metres by which a drill stops short of level ground under the legs or the wheels; infinite if it does not point
    /// down. Its reach is counted from its origin, which is the least that it can be.
    /// </summary>
    public double Shortfall(CraftPart drill)
    {
        var aboard = AboardWith(drill);
        var gear = aboard.FindAll(part => part.Info.IsLandingGear);
        var down = gear.Aggregate(Vec3.Zero, (sum, part) => sum + part.Rotation * -Vec3.UnitY).Unit;
        var boring = drill.Rotation * -Vec3.UnitY;
        if (gear.Count == 0) down = boring;
        var cosine = boring.Dot(down);
        if (cosine < LeastCosine) return double.PositiveInfinity;
        var depth = (gear.Count > 0 ? gear : aboard).SelectMany(part => part.Corners()).Max(each => each.Dot(down));
        return (depth - drill.Position.Dot(down)) / cosine - drill.Info.Converter!.Drill!.Reach;
    }

    /// <summary>The parts that stay for as long as it does.</summary>
    public List<CraftPart> AboardWith(CraftPart part) => parts.FindAll(other => dropStages[other] <= dropStages[part]);
}
