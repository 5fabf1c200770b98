using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva.Phases;

/// <summary>On foot, or swimming, to the ground under a point.</summary>
public sealed class Walk(Spacewalker walker, Waypoint goal) : KerbalPhase(walker)
{
    // Metres.
    private const double Arrived = 0.2;

    // The share of the boots' grip that a stop is planned with. In low gravity a kerbal slides a long way.
    private const double GripShare = 0.3;

    public override string Name => "walking";

    /// <summary>It ends early once this holds.</summary>
    public Func<bool> Until { get; init; } = () => false;

    protected override double Remaining => Walker.Flat(goal.Position() - State.Position).Length;
    protected override double Patience => 30;
    protected override bool IsDone => Remaining < Arrived || Until();

    // The keys give no speed, so they are let go whenever the kerbal is too fast to stop.
    protected override KerbalDemand Act()
    {
        var aim = Walker.Flat(goal.Aim(Walker));
        var stoppable = Math.Sqrt(2 * GripShare * KerbalFigures.Friction * Walker.Gravity * aim.Length);
        return new KerbalDemand(new KerbalControls(State.SurfaceVelocity.Length < stoppable ? aim.Unit : Vec3.Zero));
    }
}
