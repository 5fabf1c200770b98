using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Physics;

/// <summary>A wheel that is down, with what its device asks of it in this step. It is in the craft's space.</summary>
public sealed class Tyre(MountedWheel wheel)
{
    // The cosine between its strut and the ground's normal below which it lies on its side, and only scrapes.
    private const double UprightCosine = 0.5;

    // The share of its travel past which the game stiffens a spring that its craft's weight would press further.
    private const double DeepestSag = 0.5;

    // Metres. A wheel with no suspension gives as much as its tyre does.
    private const double LeastTravel = 0.02;

    public MountedWheel Wheel => wheel;

    /// <summary>The way that it rolls on the throttle, as it is steered.</summary>
    public Vec3 Heading { get; set; } = wheel.Forward(Quat.Identity);

    /// <summary>kN with which its motor pushes along that.</summary>
    public double Drive { get; set; }

    /// <summary>kN up to which its brake holds.</summary>
    public double Brake { get; set; }

    /// <summary>Its friction over the config's.</summary>
    public double Grip { get; set; } = 1;

    /// <summary>Null for a part that is no wheel, or is folded.</summary>
    public static Tyre? Of(CraftPart part) =>
        part is { Info.Folds: true, IsDeployed: false } || MountedWheel.Of(part) is not { } wheel ? null : new(wheel);

    /// <param name="normal">The ground's.</param>
    public bool RollsOn(Vec3 normal) => -wheel.Down.Dot(normal) > UprightCosine;

    /// <summary>The point of its rim that is nearest to the ground, with no load on it.</summary>
    public Vec3 SoleOn(Vec3 normal) => wheel.Hub - normal.Across(wheel.Axle).Unit * wheel.Info.Radius;

    /// <summary>The same point once its strut has bottomed out.</summary>
    public Vec3 StopOn(Vec3 normal) => SoleOn(normal) - wheel.Down * wheel.Info.Suspension.Travel;

    /// <param name="load">Tonnes: its share of the vessel.</param>
    /// <param name="gravity">m/s².</param>
    public Spring SpringUnder(double load, double gravity)
    {
        var strut = wheel.Info.Suspension;
        var sprungMass = Math.Min(load, strut.MaximumLoad);
        var ratio = Math.Max(strut.SpringRatio, gravity / (DeepestSag * Math.Max(LeastTravel, strut.Travel)));
        // The damper keeps its share of critical damping.
        var boost = strut.SpringRatio > 0 ? Math.Sqrt(ratio / strut.SpringRatio) : 1;
        return new Spring(ratio * sprungMass, strut.DamperRatio * boost * sprungMass);
    }
}
