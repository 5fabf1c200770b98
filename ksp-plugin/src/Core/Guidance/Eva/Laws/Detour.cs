using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva.Laws;

/// <summary>The shortest way round a sphere, or a circle: along the tangent, and then along the rim.</summary>
public static class Detour
{
    // Metres ahead that the aim lies while following the rim. It sets the speed there.
    private const double LeastLead = 1.5;

    /// <param name="from">From the centre, as is <paramref name="to"/>.</param>
    /// <param name="axis">Of the circle; null for a sphere.</param>
    /// <returns>From the start to the point to make for; null if the straight way is clear, or ends inside.</returns>
    public static Vec3? Round(Vec3 from, Vec3 to, double radius, Vec3? axis)
    {
        var straight = to - from;
        var share = -from.Dot(straight) / straight.LengthSquared;
        var isInTheWay = share is > 0 and < 1 && (from + straight * share).Length < radius;
        if (!isInTheWay || to.Length < radius) return null;

        var outward = from.Unit;
        var side = to.Across(outward);
        if (side.Length < radius / 100) side = axis?.Cross(outward) ?? outward.AnyPerpendicular;
        if (from.Length <= radius) return (side.Unit + outward * (radius - from.Length)).Unit * LeastLead;

        var tangent = Math.Sqrt(from.LengthSquared - radius * radius);
        return (side.Unit * radius - outward * tangent).Unit * Math.Max(tangent, LeastLead);
    }
}
