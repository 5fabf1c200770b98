using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>Lists the vessel's parts or one part's menu, presses a button in that menu, or sets a field.</summary>
public sealed class PartActionCommand(ActiveVessel active, Action expectSeparation)
{
    private const int PartsPerPage = 100;
    private const int AmountDecimals = 2;

    public Command Command => Command.Of(UsePartMenu.Declaration, Run);

    private PartActionReply Run(UsePartMenu request)
    {
        var vessel = active.Require();
        var craft = vessel.Describe();
        var onlyReads = request.Action is null && request.Field is null;
        if (request.PartId is not { } given)
            return onlyReads ? List(craft, request.Offset ?? 0) : throw request.Source.Missing("part_id");
        var part = new PartLookup(craft).Require(given);
        var id = part.Id;
        RequireOneDeed(request);
        if (onlyReads) return Describe(vessel, part);

        var menu = new PartMenu(active.RequireCommandable(), id);
        if (request.Field is not null) active.RequireControl(ControlLevel.PartialManned, "change a part's settings");
        if (request.Action is { } action) menu.Press(action, expectSeparation);
        if (request.Field is { } field) menu.Set(field, request.Value);
        var after = vessel.Describe().Parts().Find(each => each.Id == id);
        return after is null ? new PartActionReply { PartId = id, Aboard = false } : Describe(vessel, after);
    }

    private static void RequireOneDeed(UsePartMenu request)
    {
        if (request.Action is not null && request.Field is not null)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument,
                "Both an action and a field were given.",
                "Run the action and set the field in two calls.");
        }
        if (request.Field is null && request.Value is not null) throw request.Source.Missing("field");
    }

    private static PartActionReply List(Craft craft, int offset)
    {
        var parts = craft.Parts();
        var lookup = new PartLookup(craft);
        var page = new Page(offset, PartsPerPage);
        return new PartActionReply
        {
            Page = new VesselPartsPage
            {
                Parts = [.. page.Of(parts).Select(part => RowOf(part, lookup))],
                Total = parts.Count,
                Offset = offset,
                NextOffset = page.NextOffset(parts.Count),
            },
        };
    }

    private static VesselPartRow RowOf(CraftPart part, PartLookup lookup) => new()
    {
        PartId = part.Id,
        Part = part.Info.Name,
        ParentId = part.Parent?.Id,
        Stage = part.IsStaged ? part.Stage : null,
        Vessel = lookup.Sections.Count > 1 ? lookup.SectionOf(part).Name : null,
        Resources = part.Tanks.Count > 0 ? AmountsIn(part) : null,
    };

    private static Dictionary<string, double> AmountsIn(CraftPart part) => part.Tanks
        .GroupBy(tank => tank.Resource.Name)
        .ToDictionary(tanks => tanks.Key, tanks => Math.Round(tanks.Sum(tank => tank.Amount), AmountDecimals));

    private static PartActionReply Describe(IVessel vessel, CraftPart part)
    {
        var tanks = part.Tanks.Select(tank => new ResourceTotal(tank.Resource.Name, tank.Amount, tank.Capacity));
        var menu = new PartMenuRows
        {
            Part = part.Info.Name,
            Title = part.Info.Title,
            Actions = [.. vessel.ActionsOf(part.Id).Select(RowOf)],
            Note = new PartMenu(vessel, part.Id).WhyActionsAreMissing(),
            Fields = [.. vessel.FieldsOf(part.Id).Select(RowOf)],
            Resources = FlightReading.ByName(tanks),
        };
        return new PartActionReply { PartId = part.Id, Aboard = true, Menu = menu };
    }

    private static PartActionRow RowOf(PartActionInfo action) =>
        new() { Name = action.Name, Module = action.Module, Label = action.Label };

    private static PartFieldRow RowOf(PartFieldInfo field) => new()
    {
        Name = field.Name,
        Module = field.Module,
        Label = field.Label,
        Value = field.Value,
        Settable = field.Settable,
        Range = field.Min is { } min ? new FieldRange { Min = min, Max = field.Max } : null,
    };
}
