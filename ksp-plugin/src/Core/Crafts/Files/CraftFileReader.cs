using System.Globalization;
using KspMcp.Core.Config;
using KspMcp.Core.Errors;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Files;

/// <summary>
/// The game's .craft text to a tree. It goes by what each line holds, since <c>version</c> is no guide to the layout.
/// </summary>
public sealed class CraftFileReader
{
    // Tonnes and funds below which modMass and modCost are only the rounding of a variant's.
    private const double Rounding = 1e-6;

    // Metres: far beyond any editor, and near enough that sums and squares of places stay exact.
    private const double FarthestPart = 100_000;

    // Enough to tell which mods a craft needs.
    private const int MostMissingNamed = 100;

    private readonly Catalogue catalogue;
    private readonly Dictionary<uint, (CraftPart Part, ConfigNode Block)> byUid = [];
    private readonly HashSet<string> ids = new(StringComparer.Ordinal);

    private CraftFileReader(Catalogue catalogue) => this.catalogue = catalogue;

    /// <exception cref="CommandException">The text is damaged, or names parts that the catalogue lacks.</exception>
    public static Craft Read(string text, Catalogue catalogue)
    {
        try
        {
            var file = ConfigParser.Parse(text);
            Craft ReadFile() => new CraftFileReader(catalogue).Read(file);
            var craft = ReadFile();
            craft.Origin = new CraftOrigin(file, craft.Parts().ConvertAll(part => part.Uid), ReadFile);
            return craft;
        }
        catch (FormatException fault)
        {
            throw new CommandException(
                ErrorCode.BadCraftFile,
                $"This is not a sound .craft file. {fault.Message}",
                "Save the craft again from the game, or use another copy.");
        }
    }

    private Craft Read(ConfigNode file)
    {
        var blocks = file.Blocks("PART").ToList();
        Craft.RequireWithinLimit(blocks.Count);
        if (blocks.Count == 0) throw new FormatException("It has no PART.");

        var keys = blocks.ConvertAll(block => PartKey.Parse(block["part"] ?? ""));
        RequireKnown(keys.Select(key => key.Name).Distinct());
        for (var i = 0; i < blocks.Count; i++) AddPart(keys[i], blocks[i]);
        foreach (var (part, block) in byUid.Values)
        {
            AttachChildren(part, block);
            ReadTarget(part, block);
            ReadSymmetry(part, block);
        }

        var root = FindRoot();
        ReadMirrors(root);

        var name = CraftTitle.InFile(file, "ship").Replace('\n', ' ').Trim();
        return new Craft
        {
            Name = name.Length > 0 ? name : Craft.Untitled,
            Description = CraftTitle.InFile(file, "description"),
            Mode = file["type"] == nameof(EditorMode.SPH) ? EditorMode.SPH : EditorMode.VAB,
            Root = root,
        };
    }

    private void RequireKnown(IEnumerable<string> partNames)
    {
        var missing = partNames.Where(name => catalogue.Find(name) is null).ToList();
        if (missing.Count == 0) return;
        throw new CommandException(
            ErrorCode.MissingParts,
            $"The craft uses parts that this game lacks: {Nearest.Some(missing, MostMissingNamed)}.",
            "Install the mod or expansion that they come from, or use a stock craft.");
    }

    private void AddPart(PartKey key, ConfigNode block)
    {
        if (byUid.ContainsKey(key.Uid)) throw new FormatException(Invariant($"Two parts have the number {key.Uid}."));

        // A part that the player has copied carries the id of its original.
        var id = PartIds.Read(block["cData"], key.Name, key.Uid);
        if (!ids.Add(id)) id = PartIds.Default(key.Name, key.Uid);

        var part = new CraftPart(id, catalogue.Find(key.Name)!) { Uid = key.Uid };
        ModuleBlocks.Read(block, part, catalogue);
        ReadPose(part, block);
        part.PersistentId = (uint)Scalar.Clamp(block.Number("persistentId") ?? 0, 0, uint.MaxValue);
        part.Autostrut = WireName.Parse<Autostrut>(block["autostrutMode"] ?? "") ?? Autostrut.Off;
        part.IsRigidlyAttached = block["rigidAttachment"] == bool.TrueString;
        part.Stage = (int)Scalar.Clamp(block.Number("istg") ?? -1, -1, CraftPart.HighestStage);
        PartIds.ReadExtras(block["cData"], part);
        const int highest = CraftPart.HighestFlowPriority;
        part.FlowPriority = (int)Scalar.Clamp(block.Number("resPri") ?? 0, -highest, highest);
        part.ExtraMass = BeyondVariant(block.Number("modMass"), part.ChosenVariant?.ExtraMass);
        part.ExtraCost = BeyondVariant(block.Number("modCost"), part.ChosenVariant?.ExtraCost);
        byUid[key.Uid] = (part, block);
    }

    private static void ReadPose(CraftPart part, ConfigNode block)
    {
        part.Position = block.Vector("pos") ?? Vec3.Zero;
        if (part.Position.Length > FarthestPart)
            throw new FormatException(Invariant($"{part.Id} is over {FarthestPart} m from the origin."));
        part.Rotation = block.Rotation("rot") is { Length: > 0 } rotation ? rotation.Unit : Quat.Identity;
    }

    /// <summary>A file's extra mass or cost includes the variant's, unless the file gives none at all.</summary>
    private static double BeyondVariant(double? inFile, double? ofVariant)
    {
        if (inFile is null or 0) return 0;
        var extra = inFile.Value - (ofVariant ?? 0);
        return Math.Abs(extra) > Rounding ? extra : 0;
    }

    private void AttachChildren(CraftPart part, ConfigNode block)
    {
        foreach (var link in block.All("link"))
        {
            if (!byUid.TryGetValue(PartKey.Parse(link).Uid, out var linked))
                throw new FormatException($"It links to {Nearest.Quote(link)}, which it does not hold.");
            var (child, childBlock) = linked;
            if (child.Parent is not null || child == part) throw new FormatException($"{child.Id} is linked twice.");

            var parentNode = StackNodeHolding(block, child);
            var childNode = StackNodeHolding(childBlock, part);
            if (parentNode is not null && childNode is not null) child.AttachTo(part, parentNode, childNode);
            else child.AttachTo(part, null, PartNode.Surface);
        }
    }

    /// <summary>From lines of the form <c>attN = node,neighbour</c>.</summary>
    private static string? StackNodeHolding(ConfigNode block, CraftPart neighbor)
    {
        foreach (var line in block.All("attN"))
        {
            var fields = line.Split(',');
            if (fields.Length > 1 && PartKey.Parse(fields[1].Trim()).Uid == neighbor.Uid) return fields[0].Trim();
        }
        return null;
    }

    private void ReadTarget(CraftPart part, ConfigNode block)
    {
        if (block.Blocks("PARTDATA").FirstOrDefault()?.Number("tgt") is not { } uid) return;
        if (byUid.TryGetValue((uint)uid, out var target)) part.Target = target.Part;
    }

    /// <summary>Each twin lists the others, so the lowest number among them names the group for all.</summary>
    private void ReadSymmetry(CraftPart part, ConfigNode block)
    {
        var twins = block.All("sym").Select(key => PartKey.Parse(key).Uid).Where(byUid.ContainsKey).ToList();
        if (twins.Count > 0) part.SymmetryGroup = (int)Math.Min(twins.Min(), part.Uid);
    }

    /// <summary>
    /// A file says only that twins are mirrored, and not which are the images. Of two it is either. Of more, they are
    /// those on a mirrored parent, or else every second one on each parent.
    /// </summary>
    private void ReadMirrors(CraftPart root)
    {
        var families = root.Subtree()
            .Where(part => part.SymmetryGroup != 0 && byUid[part.Uid].Block["symMethod"] == "Mirror")
            .GroupBy(part => part.SymmetryGroup);
        foreach (var family in families.Select(family => family.ToList()))
        {
            var followsParents = family.Count > 2 && family.Exists(part => part.Parent is { IsMirrored: true });
            for (var i = 0; i < family.Count; i++)
                family[i].IsMirrored = followsParents ? family[i].Parent is { IsMirrored: true } : i % 2 == 1;
        }
    }

    private CraftPart FindRoot()
    {
        var root = byUid.Values.Select(each => each.Part).FirstOrDefault(part => part.Parent is null);
        if (root is not null && root.Subtree().Count() == byUid.Count) return root;
        throw new FormatException("Its parts do not form one tree.");
    }

    /// <summary>How a file refers to a part: <c>name_uid</c>.</summary>
    private readonly record struct PartKey(string Name, uint Uid)
    {
        /// <summary>A node's vectors, such as <c>_0|1|0</c>, may follow the key.</summary>
        public static PartKey Parse(string text)
        {
            var pieces = text.Split('_').Where(piece => !piece.Contains('|')).ToList();
            var number = pieces.Count > 1 ? pieces[pieces.Count - 1] : "";
            if (!uint.TryParse(number, NumberStyles.None, CultureInfo.InvariantCulture, out var uid))
                throw new FormatException($"{Nearest.Quote(text)} is not a part's name and number.");
            return new PartKey(string.Join(".", pieces.Take(pieces.Count - 1)), uid);
        }
    }
}
