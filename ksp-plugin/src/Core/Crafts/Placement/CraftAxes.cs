using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Crafts.Placement;

/// <summary>Right, up and forward for a craft on its wheels, in the craft's space.</summary>
public readonly record struct CraftAxes(Vec3 Right, Vec3 Up, Vec3 Forward)
{
    // The sine of the angle from upright within which the root's x gives no level direction.
    private const double Upright = 0.1;

    private static readonly Vec3[] Ways = [Vec3.UnitX, Vec3.UnitY, Vec3.UnitZ, -Vec3.UnitX, -Vec3.UnitY, -Vec3.UnitZ];

    /// <summary>
    /// Up is the editor's. But in the VAB an aircraft stands on its tail, so there wings, landing gear and the parts
    /// on wings go by the root, whose nose is forward.
    /// </summary>
    public static CraftAxes For(CraftPart part, CraftPart parent, EditorMode mode)
    {
        var root = parent.Root.Rotation;
        var flies = IsWing(part.Info) || IsWing(parent.Info) || (Rolls(part.Info) && !IsDriven(part.Info));
        if (mode == EditorMode.VAB && flies) return Of(root * Vec3.UnitX, root * Vec3.UnitY);

        var level = (root * Vec3.UnitX).Across(Vec3.UnitY);
        var right = level.Length > Upright ? level.Unit : Vec3.UnitX;
        return Of(right, right.Cross(Vec3.UnitY));
    }

    /// <summary>A wing, fin or control surface, as opposed to a fuselage that lifts.</summary>
    public static bool IsWing(PartInfo info) => info.Wing is not null && info.StackNodes.Count == 0;

    /// <summary>A rover's wheel or an aircraft's gear, as opposed to a leg.</summary>
    public static bool Rolls(PartInfo info) => info.IsLandingGear && !IsLeg(info);

    /// <summary>The part's own axes that lie nearest to these.</summary>
    public CraftAxes Along(CraftPart part)
    {
        var (right, forward) = (Right, Forward);
        var ways = Ways.Select(way => part.Rotation * way).ToList();
        var ahead = ways.OrderByDescending(way => way.Dot(forward)).First();
        var across = ways.Where(way => Math.Abs(way.Dot(ahead)) < Upright);
        return Of(across.OrderByDescending(way => way.Dot(right)).First(), ahead);
    }

    /// <summary>A vector that is given as right, up and forward.</summary>
    public Vec3 ToCraft(Vec3 vector) => Right * vector.X + Up * vector.Y + Forward * vector.Z;

    private static bool IsLeg(PartInfo info) =>
        !info.Modules.Contains("ModuleWheelBrakes") && !info.Modules.Contains("ModuleWheelSteering");

    private static bool IsDriven(PartInfo info) => info.Modules.Any(name => name.StartsWith(
        "ModuleWheelMotor", StringComparison.Ordinal));

    private static CraftAxes Of(Vec3 right, Vec3 forward) => new(right, forward.Cross(right), forward);
}
