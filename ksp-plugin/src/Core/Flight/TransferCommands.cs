using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Flight;

/// <summary>Moves resources and crew within a vessel. Each reports what the parts hold afterwards.</summary>
public sealed class TransferCommands(ActiveVessel active)
{
    public IEnumerable<Command> All =>
    [
        Command.Of(TransferResource.Declaration, MoveResource),
        new RefuelCommand(active).Command,
        Command.Of(TransferCrew.Declaration, MoveCrew),
    ];

    private ResourceMovedReply MoveResource(TransferResource given)
    {
        var vessel = active.RequireCommandable();
        active.RequireControl(ControlLevel.PartialManned, "pump");
        var request = WithExactIds(given, new PartLookup(vessel.Describe()));
        var (source, sink) = Tanks(vessel, request);
        RequirePumpable(request, source, sink);
        var amount = AmountToMove(request, source, sink);
        var resource = source.Resource.Name;
        vessel.Pump(request.From, resource, -amount);
        vessel.Pump(request.To, resource, amount);

        var (drained, filled) = Tanks(vessel, request);
        return new ResourceMovedReply
        {
            Resource = resource,
            Moved = filled.Amount - sink.Amount,
            FromAmount = drained.Amount,
            ToAmount = filled.Amount,
        };
    }

    /// <summary>From tank to tank~2 is plain, though tank alone might mean either.</summary>
    private static TransferResource WithExactIds(TransferResource request, PartLookup parts)
    {
        string Exact(string id, string other) => parts.Require(id, part => id != other && part.Id != other).Id;
        return request with { From = Exact(request.From, request.To), To = Exact(request.To, request.From) };
    }

    private static (Tank Source, Tank Sink) Tanks(IVessel vessel, TransferResource request)
    {
        var craft = vessel.Describe();
        var source = TankOf(craft.Require(request.From), request.Resource);
        var sink = TankOf(craft.Require(request.To), request.Resource);
        return (source, sink);
    }

    private static Tank TankOf(CraftPart part, string resource) =>
        part.Tanks.Find(tank => AreSame(tank.Resource.Name, resource)) ?? throw new CommandException(
            ErrorCode.UnknownResource,
            $"{part.Id} has no tank for {Nearest.Quote(resource)}.",
            Nearest.Hint(resource, part.Tanks.Select(tank => tank.Resource.Name)));

    private static void RequirePumpable(TransferResource request, Tank source, Tank sink)
    {
        if (source == sink) throw request.Source.Wrong("to", "a part other than from");
        if (source.Resource.Flow == FlowMode.OwnPart)
        {
            throw new CommandException(
                ErrorCode.NotTransferable,
                $"{source.Resource.Name} cannot be pumped.",
                "Move a liquid, a gas or charge.");
        }
        if (!source.Locked && !sink.Locked) return;
        var locked = source.Locked ? request.From : request.To;
        throw new CommandException(
            ErrorCode.TankLocked, $"The tank in {locked} is locked.", "Unlock it in the editor, or choose another.");
    }

    private static double AmountToMove(TransferResource request, Tank source, Tank sink)
    {
        var room = sink.Capacity - sink.Amount;
        var most = Math.Min(source.Amount, room);
        var wanted = request.Amount ?? most;
        if (wanted <= most + FuelSupply.Dregs) return Math.Min(wanted, most);
        throw new CommandException(
            ErrorCode.TransferTooLarge,
            Invariant($"{request.From} holds {source.Amount:F2}, and {request.To} has room for {room:F2}."),
            "Give a smaller amount, or none to move all that fits.");
    }

    private CrewMovedReply MoveCrew(TransferCrew request)
    {
        var vessel = active.Require();
        var cabin = new PartLookup(vessel.Describe()).Require(request.ToPart, part => part.Info.Seats > 0);
        var kerbal = (request.Kerbal, request.From) switch
        {
            ({ } name, null) => RequireAboard(vessel, name.Trim()),
            (null, { } partId) => FirstIn(vessel, partId),
            _ => throw new CommandException(
                ErrorCode.InvalidArgument, "It needs kerbal or from.", "Give a kerbal's name, or a part's id."),
        };
        if (!vessel.CrewOf(cabin.Id).Any(each => each.Name == kerbal))
        {
            RequireFreeSeat(cabin);
            vessel.MoveCrew(kerbal, cabin.Id);
        }
        var crew = vessel.CrewOf(cabin.Id).Select(each => each.Name).ToList();
        return new CrewMovedReply { Kerbal = kerbal, PartId = cabin.Id, Crew = crew };
    }

    private static string FirstIn(IVessel vessel, string partId)
    {
        var cabin = new PartLookup(vessel.Describe()).Require(partId, part => part.Crew > 0);
        return vessel.CrewOf(cabin.Id).FirstOrDefault()?.Name ?? throw new CommandException(
            ErrorCode.UnknownKerbal, $"Nobody is in {cabin.Id}.", "Give another part, or a kerbal's name.");
    }

    /// <param name="name">With or without the surname.</param>
    /// <returns>The whole name.</returns>
    private static string RequireAboard(IVessel vessel, string name) =>
        vessel.Crew.FirstOrDefault(kerbal => kerbal.AnswersTo(name))?.Name ?? throw new CommandException(
            ErrorCode.UnknownKerbal,
            $"{Nearest.Quote(name)} is not aboard.",
            Nearest.Hint(name, vessel.Crew.Select(kerbal => kerbal.Name)));

    private static void RequireFreeSeat(CraftPart cabin)
    {
        if (cabin.Crew < cabin.Info.Seats) return;
        throw new CommandException(
            ErrorCode.NoFreeSeat, $"{cabin.Id} has no free seat.", "Choose another part, or move someone out first.");
    }

    private static bool AreSame(string one, string other) => one.Equals(other, StringComparison.OrdinalIgnoreCase);
}
