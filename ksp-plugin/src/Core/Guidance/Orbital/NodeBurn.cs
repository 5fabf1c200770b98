using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>
/// Flies an impulse as a real burn: <see cref="CoastToNode"/>, then <see cref="BurnNode"/>. This is the plan that
/// those share.
/// </summary>
/// <param name="then">What follows the burn; null if it meets the goal.</param>
/// <param name="ignitesAtNode">It is not centred on the node.</param>
public sealed class NodeBurn(Rocket rocket, Node node, BurnNames names, Func<Phase?> then, bool ignitesAtNode = false)
{
    public Rocket Rocket => rocket;
    public BurnNames Names => names;
    public Func<Phase?> Then => then;
    public NodePlan Plan { get; private set; } = NodePlan.Of(rocket, node, ignitesAtNode);

    /// <summary>m/s still to be burnt.</summary>
    public double Left { get; set; } = node.DeltaV;

    /// <summary>The velocity still to be gained, where that is better measured than counted down.</summary>
    public Func<Vec3>? ToGain { get; init; }

    public Phase First => new CoastToNode(this, isAligning: false);

    /// <summary>From the orbit that the vessel is on now.</summary>
    public void Replan() => Plan = NodePlan.Of(rocket, node, ignitesAtNode);
}

/// <param name="MadeIn">The sphere that the vessel was in when it was planned.</param>
/// <param name="Body">The sphere that the node is in.</param>
/// <param name="Impulse">In the inertial frame.</param>
/// <param name="Energy">J/kg after the node, for a burn that is to end on that; else null.</param>
public sealed record NodePlan(Body MadeIn, Body Body, Vec3 Impulse, double IgnitionUt, double? Energy)
{
    public static NodePlan Of(Rocket rocket, Node node, bool ignitesAtNode)
    {
        var state = rocket.State;
        var (body, at) = PatchedConics.At(rocket.Host.Universe.Bodies, state.Body, state.Orbit, node.Ut);
        var impulse = node.Impulse(at);
        var after = at.After(impulse);
        var ignitionUt = node.Ut - (ignitesAtNode ? 0 : rocket.Propulsion.Performance.IgnitionLead(node.DeltaV));
        double? energy = EnergyCutoff.IsAlongPath(impulse, after) ? after.Energy : null;
        return new NodePlan(state.Body, body, impulse, ignitionUt, energy);
    }
}
