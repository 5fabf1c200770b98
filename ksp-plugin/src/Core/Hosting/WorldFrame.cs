using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Hosting;

/// <summary>
/// From the game's world axes to a body's inertial frame, at one instant. The world is left-handed with north along +y,
/// and near the ground it turns with the planet. How far it has turned shows in where longitude 0 points.
/// </summary>
public readonly struct WorldFrame
{
    private readonly Quat turn;
    private readonly Vec3 spin;

    /// <param name="meridian">From the body's centre to latitude 0 and longitude 0, on world axes.</param>
    /// <param name="turnsWithBody">The ground stands still in the world now.</param>
    public WorldFrame(Body body, double ut, Vec3 meridian, bool turnsWithBody)
    {
        var seen = UnityAxes.Swap(meridian);
        turn = Quat.AxisAngle(Vec3.UnitZ, body.RotationAt(ut) - Math.Atan2(seen.Y, seen.X));
        spin = turnsWithBody ? Vec3.UnitZ * body.RotationRate : Vec3.Zero;
    }

    /// <summary>For a position from the body's centre, and for an orbital velocity.</summary>
    public Vec3 Vector(Vec3 world) => turn * UnityAxes.Swap(world);

    public Vec3 ToWorld(Vec3 inertial) => UnityAxes.Swap(turn.Inverse * inertial);

    /// <param name="rotation">Of the controlling part, in the world.</param>
    public Quat Attitude(Quat rotation) => (turn * UnityAxes.Swap(rotation)).Unit;

    /// <param name="local">On the controlling part's Unity axes, against the world.</param>
    public Vec3 AngularVelocity(Vec3 local, Quat rotation) =>
        UnityAxes.SwapAxial(local) + Attitude(rotation).Inverse * spin;
}
