using System.Text.RegularExpressions;
using KspMcp.Core.Errors;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Placement;

/// <summary>Makes twins of parts in one craft. Call <see cref="AimLinks"/> when all are made.</summary>
public sealed class Symmetry
{
    private const int NoGroup = 0;

    // Room for a copy's number: a dot and four digits.
    private const int LongestStem = PartIds.MaxLength - 5;

    // Metres between a joint and its mirror image, within which the two are one.
    private const double LeastGap = 0.02;

    private readonly HashSet<string> ids = new(StringComparer.Ordinal);
    private readonly HashSet<int> groups = [NoGroup];
    private readonly Dictionary<string, int> lastNumbers = new(StringComparer.Ordinal);

    // Where each copied fuel line or strut would end, had its target been copied with it.
    private readonly Dictionary<CraftPart, Vec3> aims = [];
    private int lastGroup;

    public Symmetry(IEnumerable<CraftPart> parts)
    {
        foreach (var part in parts)
        {
            ids.Add(part.Id);
            groups.Add(part.SymmetryGroup);
        }
    }

    /// <summary>The part first, then its twins.</summary>
    public static List<CraftPart> Family(Craft craft, CraftPart part)
    {
        if (part.SymmetryGroup == NoGroup) return [part];
        return [part, .. craft.Parts().Where(other => other != part && other.SymmetryGroup == part.SymmetryGroup)];
    }

    /// <summary>The twin that is its mirror image, if it has one.</summary>
    public static CraftPart? MirrorImage(CraftPart part) => part.SymmetryGroup == NoGroup
        ? null
        : part.Root.Subtree().FirstOrDefault(
            other => other.SymmetryGroup == part.SymmetryGroup && other.IsMirrored != part.IsMirrored);

    /// <summary>The mirror that takes a part to the other side of its parent.</summary>
    public static Likeness MirrorFor(CraftPart part)
    {
        if (part.Parent is { } parent && Likeness.Across(parent) is var mirror)
        {
            var node = part.IsOnSurface ? part.Info.SurfaceNode : part.StackNode(part.Node);
            var joint = part.ToCraft(node?.Position ?? Vec3.Zero);
            var isAside = (mirror.Of(joint) - joint).Length > LeastGap;
            if (isAside && (part.IsOnSurface || mirror.NodeOf(parent, parent, part.ParentNode) != part.ParentNode))
                return mirror;
        }
        throw Mount.Refusal(
            $"{part.Id} is on the centre line, so it has no place for a mirror image.",
            "Give it place: right, or shift it with right; or leave symmetry out.");
    }

    /// <summary>
    /// Ends the first fuel line or strut on the target, and each of its twins on the target's twin that is in the
    /// matching place.
    /// </summary>
    public static void LinkAlike(Craft craft, List<CraftPart> links, CraftPart target)
    {
        var targets = Family(craft, target);
        links[0].LinkTo(target);
        foreach (var twin in links.Skip(1))
            twin.LinkTo(NearestTarget(twin, targets, Likeness.Between(links[0], twin).Of(target.Position)) ?? target);
    }

    /// <summary>Makes the part a twin of the other.</summary>
    public void Join(CraftPart part, CraftPart twin)
    {
        if (twin.SymmetryGroup == NoGroup) twin.SymmetryGroup = NewGroup();
        part.SymmetryGroup = twin.SymmetryGroup;
    }

    /// <summary>Spaces so many of a part, with all that hangs on it, evenly round its parent.</summary>
    /// <returns>The part and its copies.</returns>
    public List<CraftPart> Spread(CraftPart part, int count)
    {
        if (count > 1 && !part.IsOnSurface)
        {
            throw Mount.Refusal(
                $"{part.Id} has symmetry, and is not on the side of a part.",
                "Give it place: side, or leave symmetry out.");
        }
        List<CraftPart> family = [part];
        for (var index = 1; index < count; index++)
            family.Add(Copy(part, part.Parent!, Likeness.Round(part.Parent!, index, count)));
        return family;
    }

    /// <summary>Puts the part's mirror image, with all that hangs on it, on the craft's other side.</summary>
    public CraftPart Mirror(CraftPart part)
    {
        if (part.Parent is { } parent && MirrorImage(parent) is { } image) return CopyTo(part, image);
        var mirror = MirrorFor(part);
        return Copy(part, part.Parent!, mirror);
    }

    /// <summary>Puts a copy on a twin of its parent, as it sits on its own.</summary>
    public CraftPart CopyTo(CraftPart part, CraftPart twin) => Copy(part, twin, Likeness.Between(part.Parent!, twin));

    /// <summary>Ends each copied fuel line and strut on the twin of its target that is in the matching place.</summary>
    public void AimLinks(Craft craft)
    {
        var families = craft.Parts().Where(part => part.SymmetryGroup != NoGroup).ToLookup(part => part.SymmetryGroup);
        foreach (var link in aims.Keys)
            link.Target = NearestTarget(link, families[link.Target!.SymmetryGroup], aims[link]) ?? link.Target;
        aims.Clear();
    }

    private static CraftPart? NearestTarget(CraftPart link, IEnumerable<CraftPart> targets, Vec3 aim) =>
        targets.Where(link.CanReach).OrderBy(part => (part.Position - aim).LengthSquared).FirstOrDefault();

    private static void RequireFree(CraftPart part, string? node)
    {
        if (node is null || part.NeighborAt(node) is not { } other) return;
        throw new CommandException(
            ErrorCode.NodeOccupied,
            $"Node {node} of {part.Id} already holds {other.Id}.",
            "Free it, or give twins: false.");
    }

    private CraftPart Copy(CraftPart top, CraftPart parent, Likeness likeness)
    {
        RequireFree(parent, likeness.NodeOf(parent, top.Parent!, top.ParentNode));
        var copies = new Dictionary<CraftPart, CraftPart>();
        foreach (var part in top.Subtree().ToList())
        {
            var copy = NewTwin(part);
            copies[part] = copy;
            likeness.Pose(copy, part);
            var holder = part == top ? parent : copies[part.Parent!];
            var holdingNode = likeness.NodeOf(holder, part.Parent!, part.ParentNode);
            copy.AttachTo(holder, holdingNode, likeness.NodeOf(copy, part, part.Node)!);
            if (part.Target is not { } target) continue;

            // A copy of a copy starts from where that one is to end.
            aims[copy] = likeness.Of(aims.TryGetValue(part, out var planned) ? planned : target.Position);
        }
        return copies[top];
    }

    private CraftPart NewTwin(CraftPart part)
    {
        var twin = part.LooseCopy();
        twin.Id = NewId(part);
        twin.Uid = 0;
        twin.PersistentId = 0;
        twin.Target = part.Target;
        Craft.RequireWithinLimit(ids.Count);
        Join(twin, part);
        return twin;
    }

    private int NewGroup()
    {
        while (groups.Contains(lastGroup)) lastGroup++;
        groups.Add(lastGroup);
        return lastGroup;
    }

    /// <summary>The copies of <c>fin</c> and of <c>fin.2</c> alike are <c>fin.3</c>, <c>fin.4</c> and so on.</summary>
    private string NewId(CraftPart part)
    {
        var stem = part.SymmetryGroup == NoGroup ? part.Id : Regex.Replace(part.Id, @"\.[0-9]+\z", "");
        stem = stem.Substring(0, Math.Min(stem.Length, LongestStem));
        var number = lastNumbers.TryGetValue(stem, out var last) ? last : 1;
        string id;
        do
        {
            number++;
            id = Invariant($"{stem}.{number}");
        }
        while (!ids.Add(id));
        lastNumbers[stem] = number;
        return id;
    }
}
