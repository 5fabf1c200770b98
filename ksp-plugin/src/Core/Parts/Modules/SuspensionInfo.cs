using KspMcp.Core.Maths;

namespace KspMcp.Core.Parts;

/// <summary>The shock absorber of a landing leg. The game scales its spring and damper by the mass on it.</summary>
/// <param name="Origin">A point of the strut's axis, in part space.</param>
/// <param name="Direction">Along that axis, towards the foot.</param>
/// <param name="Travel">Metres that it gives before it bottoms out.</param>
/// <param name="SpringRatio">kN/m for each tonne that it carries.</param>
/// <param name="DamperRatio">kN·s/m for each tonne.</param>
/// <param name="MaximumLoad">Tonnes beyond which it grows no stiffer.</param>
public sealed record SuspensionInfo(
    Vec3 Origin,
    Vec3 Direction,
    double Travel,
    double SpringRatio,
    double DamperRatio,
    double MaximumLoad) : IModuleRecord
{
    /// <summary>The foot with no load on it: where the strut's axis leaves the bottom of the leg's box.</summary>
    public Vec3 SoleIn(Box bounds)
    {
        var drop = bounds.Center.Y - bounds.Size.Y / 2 - Origin.Y;
        return Origin + Direction * (drop / Direction.Y);
    }

    public static SuspensionInfo? Read(IReadOnlyList<IModuleFields> modules) =>
        modules.First("ModuleWheelBase") is { } wheel && wheel.Text("wheelType") == "LEG" ? Of(wheel, modules) : null;

    /// <summary>That of a leg or of a wheel, whose own record holds it.</summary>
    internal static SuspensionInfo? Of(IModuleFields wheel, IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleWheelSuspension") is not { } suspension) return null;
        if (wheel.Transforms("wheelColliderTransformName").FirstOrDefault() is not { } strut) return null;
        return new SuspensionInfo(
            strut.Position,
            -strut.Up,
            suspension.Number("suspensionDistance") ?? 0,
            suspension.Number("springRatio") ?? 0,
            suspension.Number("damperRatio") ?? 0,
            suspension.Number("maximumLoad") ?? double.MaxValue);
    }
}
