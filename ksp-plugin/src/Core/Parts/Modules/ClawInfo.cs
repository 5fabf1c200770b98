using KspMcp.Core.Maths;

namespace KspMcp.Core.Parts;

/// <summary>A claw, which takes hold of any part that it meets squarely. It faces its +y.</summary>
/// <param name="Range">Metres ahead of its tip within which it grabs.</param>
/// <param name="LeastCosine">Of the angle between it and the surface's normal.</param>
/// <param name="MostSpeed">m/s between the two.</param>
public sealed record ClawInfo(double Range, double LeastCosine, double MostSpeed) : IModuleRecord
{
    public const string ModuleName = "ModuleGrappleNode";

    /// <summary>The button that arms and disarms it.</summary>
    public const string ArmButton = "Toggle";

    /// <summary>In part space. No figure gives it, so it is taken to be the front of the part's box.</summary>
    public static Vec3 TipIn(Box bounds) => Vec3.UnitY * (bounds.Center.Y + bounds.Size.Y / 2);

    public static ClawInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First(ModuleName) is not { } claw) return null;
        return new ClawInfo(
            claw.RequireNumber("captureRange"),
            claw.RequireNumber("captureMinFwdDot"),
            claw.RequireNumber("captureMaxRvel"));
    }
}
