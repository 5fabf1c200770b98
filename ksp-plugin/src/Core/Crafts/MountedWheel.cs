using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Crafts;

/// <summary>A wheel that rolls, where it is on its craft. Vectors are in the craft's space.</summary>
public sealed class MountedWheel(CraftPart part, RoadWheelInfo info)
{
    public CraftPart Part => part;
    public RoadWheelInfo Info => info;
    public WheelSettings Settings => part.Tweakables.Wheel;

    /// <summary>Along its strut, towards the ground.</summary>
    public Vec3 Down { get; } = part.Rotation * info.Suspension.Direction;

    public Vec3 Axle { get; } = part.Rotation * Vec3.UnitX;

    /// <summary>With no load on it.</summary>
    public Vec3 Hub { get; } =
        part.ToCraft(info.Suspension.Origin + info.Suspension.Direction * info.Suspension.Travel);

    /// <summary>Where it meets level ground, with no load on it.</summary>
    public Vec3 Sole => Hub + Down * info.Radius;

    public bool Swivels => info.Steering is not null && Settings.SteeringEnabled;
    public bool SkidSteers => info.Motor?.SteeringTorque > 0 && Settings.SteeringEnabled && Settings.MotorEnabled;

    /// <summary>kN at the tyre, with the brakes on.</summary>
    public double BrakeForce => (info.Brake?.Torque ?? 0) * Settings.BrakePercent / 100 / info.Radius;

    /// <summary>Null for any other part.</summary>
    public static MountedWheel? Of(CraftPart part) =>
        part.Info.Module<RoadWheelInfo>() is { } info ? new MountedWheel(part, info) : null;

    /// <summary>kN at the tyre at full throttle; negative if its motor is inverted.</summary>
    public double DriveForceAt(double speed) => (info.Motor?.Torque.At(speed) ?? 0) * Settings.DriveShare / info.Radius;

    /// <summary>
    /// The way that it rolls on the throttle: towards the control part's nose, or its belly if that points at the sky.
    /// </summary>
    /// <param name="control">How the control part is turned.</param>
    public Vec3 Forward(Quat control)
    {
        var rolling = Axle.Cross(Down).Unit;
        var seen = control.Inverse * rolling;
        var size = seen.Abs;
        var along = size.Y >= Math.Max(size.X, size.Z) ? seen.Y : size.Z >= size.X ? seen.Z : seen.X;
        return along >= 0 ? rolling : -rolling;
    }
}
