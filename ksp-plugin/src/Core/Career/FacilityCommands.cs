using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;

namespace KspMcp.Core.Career;

/// <summary>The levels of the space centre's buildings.</summary>
internal sealed class FacilityCommands(IHost host, Treasury treasury)
{
    private static readonly Dictionary<string, Facility> ShortNames = new(StringComparer.OrdinalIgnoreCase)
    {
        ["VAB"] = Facility.VehicleAssemblyBuilding,
        ["SPH"] = Facility.SpaceplaneHangar,
        ["R&D"] = Facility.ResearchAndDevelopment,
        ["pad"] = Facility.LaunchPad,
    };

    public Command Command => Command.Of(UpgradeFacility.Declaration, Upgrade);

    public static UpgradeRow NextLevel(FacilityState state) => new()
    {
        Name = state.Facility,
        ToLevel = state.Level + 1,
        Cost = state.UpgradeCost,
        Gives = Gains(state.Facility, state.Level + 1),
    };

    /// <summary>As in the stock game. <c>ksp_status</c> has the limits that are in force.</summary>
    private static string Gains(Facility facility, int level) => (facility, level) switch
    {
        (Facility.VehicleAssemblyBuilding or Facility.SpaceplaneHangar, 2) => "255 parts",
        (Facility.VehicleAssemblyBuilding or Facility.SpaceplaneHangar, _) => "any parts; numbered action groups",
        (Facility.LaunchPad or Facility.Runway, 2) => "140 t, 36 m high",
        (Facility.LaunchPad or Facility.Runway, _) => "any mass and size",
        (Facility.AstronautComplex, 2) => "EVA anywhere; flags; 12 crew",
        (Facility.AstronautComplex, _) => "any number of crew",
        (Facility.MissionControl, 2) => "7 active contracts",
        (Facility.MissionControl, _) => "any number of contracts",
        (Facility.TrackingStation, 2) => "5 times the antenna range",
        (Facility.TrackingStation, _) => "2.2 times the antenna range",
        (Facility.ResearchAndDevelopment, 2) => "nodes up to 500 science; surface samples; fuel transfer",
        (Facility.ResearchAndDevelopment, _) => "every node",
        _ => "more strategies, which only the player can use",
    };

    private static Facility Parse(string name)
    {
        if (ShortNames.TryGetValue(name.Trim(), out var facility)) return facility;
        return WireName.Parse<Facility>(name) ?? throw new CommandException(
            ErrorCode.InvalidArgument,
            $"There is no facility {Nearest.Quote(name)}.",
            Nearest.Hint(name, WireWords.FacilityWords));
    }

    private UpgradedReply Upgrade(UpgradeFacility request)
    {
        treasury.RequireCareer("facilities to upgrade");
        var before = Read(Parse(request.Name));
        var name = before.Facility.ToWire();
        if (before.Level >= FacilityState.HighestLevel)
            throw new CommandException(ErrorCode.AlreadyDone, $"{name} is at its highest level.", "Choose another.");
        treasury.RequireFunds(before.UpgradeCost ?? 0, $"The next level of {name}");
        treasury.RequireSpaceCenter();
        var cost = before.UpgradeCost ?? throw new CommandException(
            ErrorCode.CareerUnchanged,
            $"The game gives no price for the next level of {name}.",
            "Nothing was paid. Ask the player to upgrade it by hand.");

        host.Career.Upgrade(before.Facility);
        var level = Read(before.Facility).Level;
        if (level <= before.Level) throw Treasury.NotShown($"{name} is upgraded");
        return new UpgradedReply
        {
            Facility = before.Facility,
            Level = level,
            Cost = cost,
            Gives = Gains(before.Facility, level),
            Balance = treasury.Balance,
        };
    }

    private FacilityState Read(Facility facility) => host.Career.Facilities().First(each => each.Facility == facility);
}
