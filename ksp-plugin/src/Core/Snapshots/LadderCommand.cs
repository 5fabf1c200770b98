using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Snapshots;

/// <summary><c>ksp_craft_ladders</c>: where the designer should put a craft's ladders. It is not a tool.</summary>
public sealed class LadderCommand(IHost host, PartsSources sources)
{
    public Command Command => Command.Long(FindLadders.Declaration, Begin);

    private BackgroundWork<LaddersReply> Begin(FindLadders request)
    {
        var source = sources.Open(request.PartsSource);
        var kinds = request.Kinds.Select(host.Catalogue.Find).OfType<PartInfo>().ToList();
        return Background.Answering(() => Find(source.Value.Craft.Parts(), request, kinds));
    }

    private static LaddersReply Find(List<CraftPart> parts, FindLadders request, List<PartInfo> kinds)
    {
        var shapes = new LandedShapes(parts);
        var hatch = parts.Where(part => part.Id == request.PartId).SelectMany(part => Hatch.Of(part)).FirstOrDefault();
        var standing = hatch is null ? null : request.Standing switch
        {
            LandedShape.Whole => parts,
            LandedShape.OnLegs => shapes.OnLegs(hatch.Cabin),
            _ => shapes.Alone(hatch.Cabin),
        };
        var fittings = standing is null ? null : new LadderFitter(hatch!, standing, kinds, request.Overhang).Fit();
        return new LaddersReply
        {
            IsFound = fittings is not null,
            Ladders = [.. (fittings ?? []).Select(fitting => Describe(fitting, parts[0]))],
        };
    }

    private static LadderRow Describe(LadderFitter.Fitting fitting, CraftPart root) => new()
    {
        Part = fitting.Kind.Name,
        ParentId = fitting.Holder.Id,
        Position = fitting.Position - root.Position,
        Rotation = [fitting.Rotation.X, fitting.Rotation.Y, fitting.Rotation.Z, fitting.Rotation.W],
    };
}
