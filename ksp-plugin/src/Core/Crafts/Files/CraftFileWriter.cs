using KspMcp.Core.Config;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;
using static KspMcp.Core.Config.ConfigText;

namespace KspMcp.Core.Crafts.Files;

/// <summary>A craft as the game's .craft text, with the fields of its own 1.12 files in their order.</summary>
public sealed class CraftFileWriter
{
    private const string GameVersion = "1.12.5";

    // The game's own numbers lie just under 2³², so these are clear of them.
    private const uint FirstUid = 4_200_000_000;

    private readonly List<CraftPart> parts;
    private readonly Dictionary<CraftPart, int> dropStages;
    private readonly ILookup<int, CraftPart> twins;

    // For each part with a staging icon, that icon's place in its stage.
    private readonly Dictionary<CraftPart, int> iconPlaces = [];

    private CraftFileWriter(Craft craft)
    {
        parts = craft.Parts();
        dropStages = Separation.DropStages(craft);
        twins = parts.Where(part => part.SymmetryGroup != 0).ToLookup(part => part.SymmetryGroup);
        foreach (var stage in parts.Where(part => part is { IsStaged: true, Stage: >= 0 }).GroupBy(part => part.Stage))
        {
            var place = 0;
            foreach (var part in stage) iconPlaces[part] = place++;
        }
    }

    /// <summary>Gives a <see cref="CraftPart.Uid"/> to each part that has none.</summary>
    public static string Write(Craft craft)
    {
        var modelled = Modelled(craft);
        return (craft.Origin?.With(modelled) ?? modelled).ToString();
    }

    /// <summary>All that Core knows of the craft, and nothing of the file that it came from.</summary>
    internal static ConfigNode Modelled(Craft craft)
    {
        var writer = new CraftFileWriter(craft);

        // A new part with the number of a removed one would inherit its fields.
        writer.NumberParts(retired: craft.Origin?.Uids ?? []);
        var file = writer.Header(craft);
        foreach (var part in writer.parts) writer.WritePart(part, file.AddBlock("PART"));
        return file;
    }

    private static string Key(CraftPart part) => PartIds.Default(part.Info.Name, part.Uid);

    private static string PersistentId(CraftPart part) =>
        Invariant($"{(part.PersistentId == 0 ? part.Uid : part.PersistentId)}");

    private void NumberParts(IEnumerable<uint> retired)
    {
        HashSet<uint> taken = [.. parts.Select(part => part.Uid), .. retired];
        var next = FirstUid;
        foreach (var part in parts.Where(part => part.Uid == 0))
        {
            while (taken.Contains(next)) next++;
            part.Uid = next++;
        }
    }

    private ConfigNode Header(Craft craft)
    {
        var size = Outline.Extent(parts.Where(part => !part.Info.IsLaunchClamp).SelectMany(part => part.Corners()));
        return new ConfigNode()
            .Add("ship", craft.Name)
            .Add("version", GameVersion)
            .Add("description", craft.Description.Replace('\n', CraftTitle.LineBreak))
            .Add("type", craft.Mode.ToString())
            .Add("size", Of(CraftJsonWriter.Rounded(size)))
            .Add("steamPublishedFileId", "0")
            .Add("persistentId", "0")
            .Add("rot", "0,0,0,0")
            .Add("missionFlag", "Squad/Flags/default")
            .Add("vesselType", "Debris")
            .Add("OverrideDefault", "False,False,False,False")
            .Add("OverrideActionControl", "0,0,0,0")
            .Add("OverrideAxisControl", "0,0,0,0")
            .Add("OverrideGroupNames", ",,,");
    }

    private void WritePart(CraftPart part, ConfigNode block)
    {
        var isCompound = part.Info.IsFuelLine || part.Info.IsStrut;
        block.Add("part", Key(part))
            .Add("partName", isCompound ? "CompoundPart" : "Part")
            .Add("persistentId", PersistentId(part));
        WritePose(part, block);
        WriteStaging(part, block);
        block.Add("attm", part.IsOnSurface ? "1" : "0")
            .Add("sameVesselCollision", "False")
            .Add("modCost", Of(part.ExtraCost + (part.ChosenVariant?.ExtraCost ?? 0)))
            .Add("modMass", Of(part.ExtraMass + (part.ChosenVariant?.ExtraMass ?? 0)))
            .Add("modSize", "0,0,0")
            .Add("cData", PartIds.Stamp(part));
        WriteJoints(part, block);
        block.AddBlock("EVENTS");
        block.AddBlock("ACTIONS");
        WriteFarEnd(part, block.AddBlock("PARTDATA"));
        ModuleBlocks.Write(part, block);
    }

    private void WritePose(CraftPart part, ConfigNode block)
    {
        var positionOnParent = part.Parent?.ToLocal(part.Position) ?? part.Position;
        var rotationOnParent = (part.Parent?.Rotation.Inverse ?? Quat.Identity) * part.Rotation;
        var isMirrored = twins[part.SymmetryGroup].Any(twin => twin.IsMirrored != part.IsMirrored);
        block.Add("pos", Of(part.Position))
            .Add("attPos", "0,0,0")
            .Add("attPos0", Of(positionOnParent))
            .Add("rot", Of(part.Rotation))
            .Add("attRot", "0,0,0,1")
            .Add("attRot0", Of(rotationOnParent))
            .Add("mir", "1,1,1")
            .Add("symMethod", isMirrored ? "Mirror" : "Radial")
            .Add("autostrutMode", part.Autostrut.ToString())
            .Add("rigidAttachment", part.IsRigidlyAttached.ToString());
    }

    /// <summary>
    /// The game keeps a stage only where <c>sqor</c> repeats it. A passive part takes the stage that drops it, which
    /// sets its flow priority.
    /// </summary>
    private void WriteStaging(CraftPart part, ConfigNode block)
    {
        var hasIcon = iconPlaces.TryGetValue(part, out var place);
        var dropStage = dropStages[part];
        block.Add("istg", Of(part.IsStaged ? part.Stage : dropStage))
            .Add("resPri", Of(part.FlowPriority))
            .Add("dstg", Of(dropStage + 1))
            .Add("sidx", Of(hasIcon ? place : -1))
            .Add("sqor", Of(hasIcon ? part.Stage : -1))
            .Add("sepI", Of(dropStage));
    }

    private void WriteJoints(CraftPart part, ConfigNode block)
    {
        foreach (var child in part.Children) block.Add("link", Key(child));
        foreach (var twin in twins[part.SymmetryGroup].Where(twin => twin != part)) block.Add("sym", Key(twin));
        if (part is { IsOnSurface: true, Parent: { } parent }) block.Add("srfN", SurfaceJoint(part, parent));
        foreach (var node in part.StackNodes)
        {
            var neighborKey = part.NeighborAt(node.Name) is { } neighbor ? Key(neighbor) : "Null_0";
            var pose = $"{Of(node.Position, "|")}_{Of(node.Direction, "|")}";
            block.Add("attN", $"{node.Name},{neighborKey}_{pose}_{pose}");
        }
    }

    private static string SurfaceJoint(CraftPart part, CraftPart parent)
    {
        var joint = $"{PartNode.Surface},{Key(parent)}";
        if (part.Info.SurfaceNode is not { } node) return joint;
        var position = Of(node.Position, "|");
        return $"{joint},,{position},{Of(node.Direction, "|")},{position}";
    }

    /// <summary>A fuel line or a strut ends on the nearest point of its target.</summary>
    private static void WriteFarEnd(CraftPart part, ConfigNode data)
    {
        if (part.Target is not { } target) return;
        var (point, outward) = new PartSurface(target).Nearest(part.Position);
        var end = part.ToLocal(point);
        data.Add("tgt", Invariant($"{target.Uid}"))
            .Add("tpersID", PersistentId(target))
            .Add("pos", Of(end))
            .Add("rot", Of(Quat.FromTo(Vec3.UnitX, part.Rotation.Inverse * outward)))
            .Add("dir", Of(end.Unit));
    }
}
