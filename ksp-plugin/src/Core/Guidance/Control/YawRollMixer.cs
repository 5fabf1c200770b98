using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// A shuttle's engines sit to one side of its mass, so they swing almost the same way for yaw as for roll, and so does
/// its fin. This mixes the stick so that each axis turns alone, and tells how much torque is then left.
/// </summary>
/// <param name="YawForRoll">The yaw that a roll of the stick gives, over that which a yaw of it does.</param>
/// <param name="RollForYaw">The same the other way.</param>
public readonly record struct YawRollMixer(double YawForRoll, double RollForYaw)
{
    private const double LeastShare = 0.05;

    /// <summary>Of its torque in pitch, yaw and roll.</summary>
    public Vec3 Shares => new(1, Share, Share);

    private double Share => Scalar.Clamp(1 - YawForRoll * RollForYaw, LeastShare, 1);

    /// <param name="stray">kN·m at full stick: the yaw that comes of roll, and the roll that comes of yaw.</param>
    /// <param name="torque">kN·m about each axis, of its own stick.</param>
    public static YawRollMixer Of((double Yaw, double Roll) stray, Vec3 torque) =>
        torque is { Y: > 0, Z: > 0 } ? new(stray.Yaw / torque.Y, stray.Roll / torque.Z) : default;

    public Vec3 Mix(Vec3 stick)
    {
        var (yaw, roll) = (stick.Y - YawForRoll * stick.Z, stick.Z - RollForYaw * stick.Y);
        var excess = Math.Max(1, Math.Max(Math.Abs(yaw), Math.Abs(roll)));
        return new Vec3(stick.X, yaw / excess, roll / excess);
    }
}
