using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>What of a craft would stand on the ground with a cabin, for judging its ladders in advance.</summary>
public sealed class LandedShapes
{
    private readonly List<CraftPart> parts;

    // By part: the topmost part of the piece that no decoupler or port can divide.
    private readonly Dictionary<CraftPart, CraftPart> pieceOf = [];

    /// <param name="parts">Each parent before its children.</param>
    public LandedShapes(List<CraftPart> parts)
    {
        this.parts = parts;
        HashSet<CraftPart> cut = [.. parts.SelectMany(Separation.CutBy)];
        foreach (var part in parts)
            pieceOf[part] = part.Parent is null || cut.Contains(part) ? part : pieceOf[part.Parent];
    }

    /// <summary>The cabin's own piece, as a capsule comes down.</summary>
    public List<CraftPart> Alone(CraftPart cabin) => parts.FindAll(part => pieceOf[part] == pieceOf[cabin]);

    /// <summary>The pieces from the cabin to the craft's legs and wheels; null if it has none.</summary>
    public List<CraftPart>? OnLegs(CraftPart cabin)
    {
        var legged = parts.Where(part => part.Info.IsLandingGear).Select(part => pieceOf[part]).Distinct().ToList();
        if (legged.Count == 0) return null;

        var own = Lineage(cabin).ToList();
        HashSet<CraftPart> kept = [];
        foreach (var lineage in legged.Select(piece => Lineage(piece).ToList()))
        {
            kept.UnionWith(own.Except(lineage).Concat(lineage.Except(own)));
            kept.Add(own.First(lineage.Contains));
        }
        return parts.FindAll(part => kept.Contains(pieceOf[part]));
    }

    /// <summary>Whether a kerbal could climb to the hatch, if those parts stood upright on level ground.</summary>
    public static bool CanBeClimbed(Hatch hatch, List<CraftPart> standing, Vec3 up)
    {
        var clearance = new Clearance(standing);
        return WayUp.Find(Rungs.Of(hatch, standing, clearance), new KeepOutZone(standing, clearance, up)) is not null;
    }

    /// <summary>A rocket stands on its cabin's tail. A cabin that lies level is a plane's or a rover's.</summary>
    public static Vec3 UpOf(CraftPart cabin)
    {
        var nose = cabin.Rotation * Vec3.UnitY;
        return Math.Abs(nose.Y) > Math.Sqrt(0.5) ? Vec3.UnitY * Math.Sign(nose.Y) : Vec3.UnitY;
    }

    /// <summary>A part's piece, and each piece from there to the root's.</summary>
    private IEnumerable<CraftPart> Lineage(CraftPart part)
    {
        for (var each = part; each is not null; each = pieceOf[each].Parent) yield return pieceOf[each];
    }
}
