using KspMcp.Core.Errors;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Placement;

public enum Place { Above, Below, Side, Outside }

/// <summary>How a part is to sit on its parent: by nodes, by relation or by coordinates.</summary>
public sealed record Mount
{
    // Metres: single precision, which the game keeps poses in, still holds millimetres this far out.
    private const double Farthest = 10_000;

    // A quaternion is scaled to length 1, unless it is so far off that it must be a mistake.
    private const double ShortestQuaternion = 1e-6;
    private const double LongestQuaternion = 1e6;

    public static readonly string[] Keys =
        ["place", "parent_attach_node", "attach_node", "snap_to_node", "position", "rotation", "height", "angle"];

    public Place? Place { get; init; }
    public string? ParentNode { get; init; }
    public string? Node { get; init; }
    public bool Snap { get; init; }
    public Vec3? Position { get; init; }
    public Quat? Rotation { get; init; }

    /// <summary>Metres along the parent, from its middle.</summary>
    public double? Height { get; init; }

    /// <summary>Radians round the parent.</summary>
    public double? Angle { get; init; }

    public bool HasHeightOrAngle => Height is not null || Angle is not null;

    public static Mount Read(JsonFields fields) => new()
    {
        Place = fields.Choice<Place>("place"),
        ParentNode = fields.Text("parent_attach_node") is { Length: > 0 } theirs ? theirs : null,
        Node = fields.Text("attach_node") is { Length: > 0 } own ? own : null,
        Snap = fields.Flag("snap_to_node") ?? true,
        Position = ReadOffset(fields, "position"),
        Rotation = ReadRotation(fields, "rotation"),
        Height = fields.Number("height"),
        Angle = fields.Number("angle", -360, 360) * Scalar.Degree,
    };

    public static Vec3? ReadOffset(JsonFields fields, string key)
    {
        var offset = fields.Vector(key);
        if (offset?.Length > Farthest) throw fields.Wrong(key, Invariant($"within {Farthest} m"));
        return offset;
    }

    public static Quat? ReadRotation(JsonFields fields, string key)
    {
        if (fields.Numbers(key, 4) is not { } numbers) return null;
        var rotation = new Quat(numbers[0], numbers[1], numbers[2], numbers[3]);
        if (rotation.Length is > ShortestQuaternion and < LongestQuaternion) return rotation.Unit;
        throw fields.Wrong(key, "a quaternion [x, y, z, w] of length 1");
    }

    /// <summary>Joins the part to the parent and poses it. What hangs on the part is not moved.</summary>
    public void Apply(CraftPart part, CraftPart parent)
    {
        var isSide = Place is Placement.Place.Side or Placement.Place.Outside;
        if (!isSide && !HasHeightOrAngle && !IsSurfaceNode(Node) && !IsSurfaceNode(ParentNode))
        {
            StackMount.Apply(this, part, parent);
            return;
        }

        // Where both nodes are named, the part's own decides the kind of joint.
        var namesStackNode = (Node ?? ParentNode) is { } node && !IsSurfaceNode(node);
        if (namesStackNode || (Place is not null && !isSide))
        {
            throw Refusal(
                $"{part.Id} is placed both on a stack node and on the side of {parent.Id}.",
                "Give nodes, or a height and an angle, but not both.");
        }
        SurfaceMount.Apply(this, part, parent);
    }

    internal static CommandException Refusal(string message, string hint) =>
        new(ErrorCode.InvalidAttachment, message, hint);

    private static bool IsSurfaceNode(string? name) =>
        PartNode.Surface.Equals(name, StringComparison.OrdinalIgnoreCase);
}
