using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Files;

/// <summary>One new part as JSON gives it, in a craft or in an edit.</summary>
/// <param name="Symmetry">How many of it there are to be round its parent.</param>
public sealed record PartEntry(JsonFields Fields, CraftPart Part, string? ParentId, Mount Mount, int Symmetry)
{
    // The most that the game's editor offers.
    private const int HighestSymmetry = 8;

    public static readonly string[] Keys =
    [
        "id", "part", "parent_id", "target_id", "symmetry", "twin_of", "mirrored", .. Mount.Keys, .. PartSettings.Keys,
    ];

    /// <summary>Whether it is to have a mirror image on the craft's other side.</summary>
    public bool Mirrors => Fields.Source["symmetry"] is "mirror";

    public string? TargetId => Fields.Text("target_id");
    public bool LacksStage => Fields.Source["stage"] is null;
    public bool LacksShell => Part.Info.Fairing is not null && Fields.Source["shell"] is null;

    public static PartEntry Read(JsonFields fields, Catalogue catalogue)
    {
        var id = PartIds.ReadNew(fields);
        var part = new CraftPart(id, ReadKind(fields, catalogue));
        PartSettings.Read(fields, part);
        var parentId = fields.Text("parent_id") is { Length: > 0 } given ? given : null;
        var mount = Mount.Read(fields);
        return new PartEntry(fields, part, parentId, mount, ReadSymmetry(fields));
    }

    public static PartInfo ReadKind(JsonFields fields, Catalogue catalogue) =>
        catalogue.RequireByNameOrTitle(fields.Text("part") ?? throw fields.Missing("part"));

    public void PlaceAsRoot(EditorMode mode)
    {
        Part.Position = Mount.Position ?? Vec3.Zero;
        Part.Rotation = Mount.Rotation ?? Floor.RootRotation(mode);
    }

    private static int ReadSymmetry(JsonFields fields) => fields.Source["symmetry"] switch
    {
        "mirror" => 1,
        string => throw fields.Wrong("symmetry", Invariant($"a whole number from 1 to {HighestSymmetry}, or mirror")),
        _ => fields.Integer("symmetry", 1, HighestSymmetry) ?? 1,
    };
}
