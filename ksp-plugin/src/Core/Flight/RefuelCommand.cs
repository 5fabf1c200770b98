using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Flight;

/// <summary>
/// Fills one docked vessel from another. Each tank gives the same share of what it holds, or gains the same share of
/// its room, so that both vessels stay balanced.
/// </summary>
public sealed class RefuelCommand(ActiveVessel active)
{
    public Command Command => Command.Of(RefuelVessel.Declaration, Run);

    private RefueledReply Run(RefuelVessel request)
    {
        var vessel = active.RequireCommandable();
        active.RequireControl(ControlLevel.PartialManned, "pump");
        var lookup = new PartLookup(vessel.Describe());
        var donor = PartsOf(request.From, lookup, vessel);
        var receiver = PartsOf(request.To, lookup, vessel);
        if (donor.Intersect(receiver).Any())
            throw new CommandException(ErrorCode.InvalidArgument, "from and to are the same vessel.", Choices(lookup));
        var sinks = TanksIn(receiver, request.Resource);
        var sources = TanksIn(donor, request.Resource);
        RequireSupply(request, sources, sinks);
        foreach (var tanks in sinks) Pump(vessel, [.. sources[tanks.Key]], [.. tanks], request.KeptShare);

        var ids = new HashSet<string>(receiver.Select(part => part.Id));
        var filled = TanksIn(vessel.Describe().Parts().FindAll(part => ids.Contains(part.Id)), request.Resource);
        return new RefueledReply
        {
            Moved = filled.ToDictionary(tanks => tanks.Key, tanks => Held(tanks) - Held(sinks[tanks.Key])),
            Unfilled = [.. filled.Where(tanks => Room(tanks) > FuelSupply.Dregs).Select(tanks => tanks.Key)],
            DonorParts = request.ListsDonor ? donor.ConvertAll(part => part.Id) : null,
        };
    }

    /// <param name="name">Of a docked vessel, or the id of the root's, or that of a single part.</param>
    private static List<CraftPart> PartsOf(string name, PartLookup lookup, IVessel vessel)
    {
        if (name == vessel.Id) return lookup.Sections[0].Parts;
        if (lookup.Sections.Find(section => section.IsNamed(name)) is { } named) return named.Parts;
        if (lookup.Candidates(name).Count > 0) return [lookup.Require(name)];
        throw new CommandException(
            ErrorCode.NotDocked, $"No vessel {Nearest.Quote(name)} is docked to this one.", Choices(lookup));
    }

    private static string Choices(PartLookup lookup) => lookup.Sections.Count > 1
        ? $"Choose from: {Nearest.Some(lookup.Sections.Select(section => section.Name))}."
        : "Dock first, or give the ids of two parts.";

    /// <summary>By resource: that one, or else every fuel. Locked tanks are left alone.</summary>
    private static ILookup<string, PartTank> TanksIn(List<CraftPart> parts, string? resource)
    {
        bool IsWanted(ResourceInfo held) => resource is null
            ? held.IsFuel
            : held.Flow != FlowMode.OwnPart && held.Name.Equals(resource, StringComparison.OrdinalIgnoreCase);
        return parts
            .SelectMany(part => part.Tanks, (part, tank) => new PartTank(part.Id, tank))
            .Where(each => !each.Tank.Locked && IsWanted(each.Tank.Resource))
            .ToLookup(each => each.Tank.Resource.Name);
    }

    private static void RequireSupply(
        RefuelVessel request, ILookup<string, PartTank> sources, ILookup<string, PartTank> sinks)
    {
        if (sinks.Count == 0)
        {
            throw new CommandException(
                ErrorCode.NotTransferable,
                $"{Nearest.Quote(request.To)} has no open tank for {Nearest.Shorten(request.Resource ?? "fuel")}.",
                "Check from, to and resource. A locked tank takes nothing, and solid fuel cannot be pumped.");
        }
        var wanted = sinks.Where(tanks => Room(tanks) > FuelSupply.Dregs).Select(tanks => tanks.Key).ToList();
        if (wanted.Count == 0 || wanted.Exists(resource => Held(sources[resource]) > FuelSupply.Dregs)) return;
        throw new CommandException(
            ErrorCode.NotTransferable,
            $"{Nearest.Quote(request.From)} has no {string.Join(" or ", wanted)} to give.",
            "Check from and to. A locked tank gives nothing.");
    }

    /// <param name="keptShare">Of what the sources hold.</param>
    private static void Pump(IVessel vessel, List<PartTank> sources, List<PartTank> sinks, double keptShare)
    {
        var resource = sinks[0].Tank.Resource.Name;
        var (held, room) = (Held(sources), Room(sinks));
        var amount = Math.Min(held * (1 - keptShare), room);
        if (amount <= 0) return;
        foreach (var (id, tank) in sources) vessel.Pump(id, resource, -tank.Amount * (amount / held));
        foreach (var (id, tank) in sinks) vessel.Pump(id, resource, (tank.Capacity - tank.Amount) * (amount / room));
    }

    private static double Held(IEnumerable<PartTank> tanks) => tanks.Sum(each => each.Tank.Amount);

    private static double Room(IEnumerable<PartTank> tanks) => tanks.Sum(each => each.Tank.Capacity - each.Tank.Amount);

    private sealed record PartTank(string PartId, Tank Tank);
}
