using KspMcp.Core.Guidance.Eva.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva.Phases;

/// <summary>By jetpack to a point, and there to a stop.</summary>
public class JetpackFlight(Spacewalker walker, Waypoint goal) : KerbalPhase(walker)
{
    // Metres.
    private const double Arrived = 0.15;

    // Metres kept between the boots and the ground, and the m/s at which that is made good.
    private const double LeastHeight = 0.2, Climb = 0.3;

    public override string Name => "flying";

    /// <summary>It ends early once this holds.</summary>
    public Func<bool> Until { get; init; } = () => false;

    /// <summary>m/s against the point at which it counts as there.</summary>
    public double EndSpeed { get; init; } = 0.3;

    protected override double Remaining => AboveGround(goal.Position() - State.Position).Length;
    protected override double Patience => 30;
    protected override bool IsDone =>
        Until() || (Remaining < Arrived && VelocityAgainst(goal.Vessel).Length < EndSpeed);

    private bool IsLow => Walker.IsOnSurface && State.HeightAboveGround < 2 * LeastHeight;

    protected override KerbalDemand Act()
    {
        if (Kerbal.PackAcceleration <= 0)
        {
            throw new GuidanceFailure(
                FailureCause.OutOfFuel,
                $"{Kerbal.Name}'s jetpack is empty.",
                "Bring a hatch or a ladder within the kerbal's reach, and board.");
        }

        var aim = AboveGround(goal.Aim(Walker));
        var velocity = aim.Unit * JetpackLaw.SpeedFor(aim.Length, Kerbal.PackAcceleration - Walker.Gravity);
        if (Walker.IsOnSurface && State.HeightAboveGround < LeastHeight)
            velocity += State.Up * Math.Max(0, Climb - velocity.Dot(State.Up));
        return new KerbalDemand(new KerbalControls(Thrust: ThrustFor(velocity, goal.Vessel), Facing: Facing()));
    }

    /// <summary>On a slope the point may lie under the ground. The height that can be flown will then do.</summary>
    private Vec3 AboveGround(Vec3 offset) => IsLow && offset.Dot(State.Up) < 0 ? Walker.Flat(offset) : offset;

    private Vec3 Facing() =>
        goal.Vessel is { } vessel ? Walker.Flat(vessel.ToInertial(vessel.Zone.Center) - State.Position).Unit : default;
}

/// <summary>Hovers beside a part, so that there is time to work on it.</summary>
public sealed class Hover(Spacewalker walker, Waypoint goal) : JetpackFlight(walker, goal)
{
    // The share of the propellant that is kept for landing and boarding.
    private const double Reserve = 0.25;

    public override string Name => WireLimits.HoverPhase;

    protected override double Remaining => 0;
    protected override double Patience => 20;
    protected override bool IsDone => Kerbal.Fuel < Reserve;
}
