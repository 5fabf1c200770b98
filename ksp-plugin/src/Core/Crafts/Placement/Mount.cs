using KspMcp.Core.Errors;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Placement;

public enum Place { Above, Below, Side, Outside, Left, Right, Top, Bottom, Front, Back }

/// <summary>How a part is to sit on its parent: by nodes, by relation or by coordinates.</summary>
public sealed record Mount
{
    // Metres: single precision, which the game keeps poses in, still holds millimetres this far out.
    private const double Farthest = 10_000;

    // A quaternion is scaled to length 1, unless it is so far off that it must be a mistake.
    private const double ShortestQuaternion = 1e-6;
    private const double LongestQuaternion = 1e6;

    // Degrees.
    private const double MostDihedral = 90;
    private const double MostIncidence = 45;

    public static readonly string[] Keys =
    [
        "place", "parent_attach_node", "attach_node", "snap_to_node", "position", "rotation", "height", "angle",
        "right", "up", "forward", "dihedral", "incidence",
    ];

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

    /// <summary>On a face: metres right, up and forward from its middle.</summary>
    public Vec3? Shift { get; init; }

    /// <summary>Of a wing on a face: radians by which its tip is raised.</summary>
    public double? Dihedral { get; init; }

    /// <summary>Likewise its leading edge.</summary>
    public double? Incidence { get; init; }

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
        Shift = ReadShift(fields),
        Dihedral = fields.Number("dihedral", -MostDihedral, MostDihedral) * Scalar.Degree,
        Incidence = fields.Number("incidence", -MostIncidence, MostIncidence) * Scalar.Degree,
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
    public void Apply(CraftPart part, CraftPart parent, EditorMode mode)
    {
        if (IsOnFace(part))
        {
            FaceMount.Apply(this, part, parent, mode);
            return;
        }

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
        SurfaceMount.Apply(this, part, parent, mode);
    }

    internal static CommandException Refusal(string message, string hint) =>
        new(ErrorCode.InvalidAttachment, message, hint);

    private static Vec3? ReadShift(JsonFields fields)
    {
        var (right, up, forward) = (fields.Number("right"), fields.Number("up"), fields.Number("forward"));
        return (right ?? up ?? forward) is null ? null : new Vec3(right ?? 0, up ?? 0, forward ?? 0);
    }

    /// <exception cref="CommandException">A face's fields are mixed with those of another way to place it.</exception>
    private bool IsOnFace(CraftPart part)
    {
        var isOnFace = Place is { } place && FaceMount.Faces.ContainsKey(place);
        var isTilted = (Dihedral ?? Incidence) is not null;
        var isOtherwise = HasHeightOrAngle || Position is not null || (Node ?? ParentNode) is not null;
        if (isOnFace ? isOtherwise : isTilted || Shift is not null)
        {
            throw Refusal(
                $"{part.Id} mixes two ways of placing a part.",
                "right, up, forward, dihedral and incidence go with place: left, right, top, bottom, front or back. "
                    + "height, angle, position and nodes go with the others.");
        }
        if (isTilted && (!CraftAxes.IsWing(part.Info) || Rotation is not null))
            throw Refusal($"{part.Label} takes no dihedral or incidence.", "They are for a wing with no rotation.");
        return isOnFace;
    }

    private static bool IsSurfaceNode(string? name) =>
        PartNode.Surface.Equals(name, StringComparison.OrdinalIgnoreCase);
}
