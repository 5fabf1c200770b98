using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>The line that a climber's middle follows along one ladder, between the ladder's own two ends.</summary>
public readonly record struct Rail(Vec3 Top, Vec3 Bottom)
{
    public Vec3 Nearest(Vec3 point)
    {
        var along = Bottom - Top;
        return Top + along * Scalar.Clamp((point - Top).Dot(along) / along.LengthSquared, 0, 1);
    }
}
