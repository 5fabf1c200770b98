using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Navigation;

/// <summary>The game's own manoeuvre nodes, each with the orbit that follows it.</summary>
public sealed class NodeCommands(IHost host, ActiveVessel active)
{
    private const int MostNodes = 16;

    public IEnumerable<Command> All =>
    [
        Command.Of(ListNodes.Declaration, _ => new NodesReply { Nodes = Describe(RequireNodes().List()) }),
        Command.Of(AddNode.Declaration, Add),
        Command.Of(ClearNodes.Declaration, _ => Clear()),
    ];

    // The commands' declared career lock has refused a save that lacks them.
    private IManeuverNodes RequireNodes()
    {
        active.Require();
        return host.Flight.Nodes!;
    }

    private NodeAddedReply Add(AddNode request)
    {
        var nodes = RequireNodes();
        active.RequireControl(ControlLevel.Full, "be given a node");
        var state = active.State;
        if (state.IsOnGround)
        {
            throw new CommandException(
                ErrorCode.InvalidTarget,
                "The vessel is on the ground, and has no orbit to put a node on.",
                "Reach orbit first.");
        }
        if (request.Ut <= state.Ut) throw request.Source.Wrong("ut", Invariant($"later than now, {state.Ut:F1}"));
        if (nodes.List().Count >= MostNodes)
        {
            throw new CommandException(
                ErrorCode.TooManyNodes,
                Invariant($"There are {MostNodes} nodes, which is the limit."),
                "Clear them first.");
        }

        nodes.Add(NodeRecords.NodeOf(request.Ut, request.NodeComponents));
        var rows = Describe(nodes.List());
        var added = rows.FindLast(row => row.NodeFigures.Ut == request.Ut) ?? throw new CommandException(
            ErrorCode.NodeRefused, "The game did not take the node.", "Read ksp_flight_maneuver_nodes.");
        return new NodeAddedReply { Node = added, Orbit = added.Orbit, NodeCount = rows.Count };
    }

    private NodesClearedReply Clear()
    {
        var nodes = RequireNodes();
        active.RequireControl(ControlLevel.Full, "have its nodes cleared");
        var count = nodes.List().Count;
        for (var i = count - 1; i >= 0; i--) nodes.Remove(i);
        return new NodesClearedReply { Removed = count - nodes.List().Count };
    }

    private List<NodeRow> Describe(IReadOnlyList<Node> nodes)
    {
        var rows = new List<NodeRow>();
        var (body, orbit) = (active.State.Body, active.State.Orbit);
        foreach (var node in nodes.Take(MostNodes))
        {
            (body, orbit) = PatchedConics.At(host.Universe.Bodies, body, orbit, node.Ut);
            orbit = orbit.After(node.Impulse(orbit));
            rows.Add(new NodeRow
            {
                NodeFigures = NodeRecords.FiguresOf(node),
                Body = body.Name,
                TimeToNode = node.Ut - active.State.Ut,
                Orbit = OrbitReport.Figures(body, orbit),
                NextSphere = OrbitReport.NextSphere(host.Universe, body, orbit),
            });
        }
        return rows;
    }
}
