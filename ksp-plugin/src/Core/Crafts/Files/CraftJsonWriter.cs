using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Files;

/// <summary>A craft in the form that <see cref="CraftJsonReader"/> takes.</summary>
public static class CraftJsonWriter
{
    // Finer than the game keeps a pose.
    private const int Decimals = 6;

    public static JsonObject Write(Craft craft) => Write(craft, [.. Write(craft.Parts())]);

    /// <summary>Each twin names the first of its family among these.</summary>
    public static IEnumerable<JsonObject> Write(IEnumerable<CraftPart> parts)
    {
        var firsts = new Dictionary<int, CraftPart>();
        foreach (var part in parts)
        {
            var json = Write(part);
            if (firsts.TryGetValue(part.SymmetryGroup, out var first)) json["twin_of"] = first.Id;
            else if (part.SymmetryGroup != 0) firsts[part.SymmetryGroup] = part;
            if (first is not null && first.IsMirrored != part.IsMirrored) json["mirrored"] = true;
            yield return json;
        }
    }

    public static JsonObject Write(Craft craft, IReadOnlyList<JsonObject> parts) => new()
    {
        ["format_version"] = CraftJsonReader.FormatVersion,
        ["name"] = craft.Name,
        ["description"] = craft.Description,
        ["editor_mode"] = craft.Mode.ToString(),
        ["parts"] = parts,
    };

    private static JsonObject Write(CraftPart part)
    {
        var json = new JsonObject { ["id"] = part.Id, ["part"] = part.Info.Name };
        if (part.Parent is { } parent)
        {
            json["parent_id"] = parent.Id;
            if (!part.IsOnSurface) json["parent_attach_node"] = part.ParentNode;
            json["attach_node"] = part.Node;
            json["snap_to_node"] = Joints.IsSnapped(part);
        }
        json["position"] = Rounded(part.Position);
        var rotation = part.Rotation;
        json["rotation"] = new[] { rotation.X, rotation.Y, rotation.Z, rotation.W }.Select(Rounded).ToList();
        if (part.Target is { } target) json["target_id"] = target.Id;
        PartSettings.Write(part, json);
        return json;
    }

    public static Vec3 Rounded(Vec3 v) => new(Rounded(v.X), Rounded(v.Y), Rounded(v.Z));

    private static double Rounded(double number) => Math.Round(number, Decimals);
}
