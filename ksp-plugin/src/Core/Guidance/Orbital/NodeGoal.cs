using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>One node to be flown: the first on the map, or one given outright in a save without nodes.</summary>
public sealed record NodeGoal(Node Node, bool IsOnMap) : RocketGoal
{
    // Seconds past a node after which it is more likely forgotten than meant.
    private const double StaleAfter = 120;

    private static readonly BurnNames Names =
        new("coast_to_node_burn", "aligning_for_node_burn", "burning_node", "burn_complete");

    private NodeBurn? burn;

    /// <summary>J/kg. With this it ignites at the node's time, and burns along the path until then.</summary>
    public double? EndEnergy { get; init; }

    public override string LastPhase => Names.Done;

    public static NodeGoal Read(GivenNode given, IFlight flight, VesselState state)
    {
        var outright = NodeOf(given);
        var node = outright ?? FirstOnMap(flight) ?? throw new CommandException(
            ErrorCode.NoNode,
            "There is no node to fly.",
            "Add one with ksp_flight_add_maneuver_node, or give ut, prograde, normal and radial.");
        if (state.IsOnGround)
            throw Refusal(
                "The vessel is on the ground, where a node cannot be flown.", "Reach orbit first, with profile orbit.");
        if (node.Ut <= state.Ut - StaleAfter)
            throw Refusal(Invariant($"The node was {state.Ut - node.Ut:F0} s ago."), "Plan the burn again.");
        return new NodeGoal(node, IsOnMap: outright is null);
    }

    public override Phase Begin(Rocket rocket)
    {
        rocket.RequireDeltaV(Node.DeltaV, "The node");
        if (EndEnergy is null) NodeSafety.Require(rocket, Node);
        else NodeSafety.RequireClearCoast(rocket, Node);
        RequireLinkIfAllDependsOnIt(rocket);
        var body = rocket.State.Body;
        burn = new NodeBurn(rocket, Node, Names, () => Finish(rocket.Host.Flight), ignitesAtNode: EndEnergy is { })
        {
            ToGain = EndEnergy is { } energy ? () => EnergyCutoff.AlongPathTo(rocket.Motion, body, energy) : null,
        };
        return burn.First;
    }

    public override string Outcome(VesselState state) =>
        Invariant($"Burnt the node's {Node.DeltaV:F1} m/s, with {burn?.Left:F3} m/s left.");

    public override GoalStatus Report() =>
        new() { NodeBurn = new NodeBurnStatus { Node = NodeRecords.FiguresOf(Node), NodeDeltaVLeft = burn?.Left } };

    /// <summary>A link that went in the middle of the burn would leave the throttle open.</summary>
    private void RequireLinkIfAllDependsOnIt(Rocket rocket)
    {
        if (Node.DeltaV == 0 || !rocket.Contact.IsNeeded || !rocket.Host.Rules.Comms.IsSignalRequired) return;
        var state = rocket.State;
        var (body, at) = PatchedConics.At(rocket.Host.Universe.Bodies, state.Body, state.Orbit, Node.Ut);
        var length = rocket.Propulsion.TimeFor(Node.DeltaV);
        var ignition = Node.Ut - (EndEnergy is null ? length / 2 : 0);
        double[] times = [ignition, ignition + length / 2, ignition + length];
        if (times.All(ut => rocket.Contact.Holds(body, at.At(ut).Position, ut))) return;
        throw new GuidanceFailure(
            FailureCause.NoSignal,
            $"No signal: the probe will have no link at {body.Name} during the burn, and this save requires one.",
            $"Burn at another place. {OutOfTouch.Mend}");
    }

    private Phase? Finish(IFlight flight)
    {
        if (IsOnMap && FirstOnMap(flight)?.Ut == Node.Ut) flight.Nodes?.Remove(0);
        return null;
    }

    private static Node? NodeOf(GivenNode given)
    {
        if (given.Ut is { } ut) return NodeRecords.NodeOf(ut, given.NodeComponents);
        if (given.NodeComponents is { Prograde: null, Normal: null, Radial: null }) return null;
        throw given.Source.Missing("ut");
    }

    private static Node? FirstOnMap(IFlight flight) => flight.Nodes?.List() is { Count: > 0 } nodes ? nodes[0] : null;
}
