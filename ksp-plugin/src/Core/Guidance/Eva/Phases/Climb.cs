using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Eva.Phases;

/// <summary>Along the rungs to one of their places. It also ends if the kerbal steps or falls off.</summary>
/// <param name="goal">An index into the rungs' places.</param>
public sealed class Climb(Spacewalker walker, Neighbor vessel, Rungs rungs, int goal) : KerbalPhase(walker)
{
    public override string Name => "climbing";

    /// <summary>It ends early once this holds.</summary>
    public Func<bool> Until { get; init; } = () => false;

    protected override double Remaining => Math.Abs(goal - Here) * Rungs.Spacing;

    // Long enough for a ladder to finish extending.
    protected override double Patience => 8;

    protected override bool IsDone => Kerbal.Stance != Stance.OnLadder || Here == goal || Until();

    private int Here => rungs.NearestTo(Walker.Within(vessel));

    protected override KerbalDemand Act()
    {
        var here = Here;
        var onward = rungs.Places[here + Math.Sign(goal - here)] - rungs.Places[here];
        return new KerbalDemand(new KerbalControls(Climb: vessel.Direction(onward).Unit));
    }
}
