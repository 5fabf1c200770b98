using KspMcp.Core.Hosting;
using KspMcp.Game.Scenes;
using Upgradeables;

namespace KspMcp.Game.Career;

/// <summary>The levels of the buildings. Their objects, which know the prices, are only at the space centre.</summary>
internal static class GameFacilities
{
    public static List<FacilityState> Read() =>
        [.. Enum.GetValues(typeof(Facility)).Cast<Facility>().Select(Describe)];

    public static void Upgrade(Facility facility)
    {
        var buildings = BuildingsOf(facility);
        var level = buildings[0].FacilityLevel + 1;
        // Setting the level charges nothing.
        Funding.Instance.AddFunds(-buildings[0].GetUpgradeCost(), TransactionReasons.StructureConstruction);
        foreach (var building in buildings) building.SetLevel(level);
    }

    private static FacilityState Describe(Facility facility)
    {
        // The game counts from 0 to 1.
        var share = GameRules.Level((SpaceCenterFacility)Enum.Parse(typeof(SpaceCenterFacility), facility.ToWire()));
        var level = 1 + (int)Math.Round(share * (FacilityState.HighestLevel - 1));
        var building = level < FacilityState.HighestLevel ? BuildingsOf(facility).FirstOrDefault() : null;
        return new FacilityState(facility, level, building?.GetUpgradeCost().AsWritten());
    }

    private static List<UpgradeableFacility> BuildingsOf(Facility facility)
    {
        var known = ScenarioUpgradeableFacilities.protoUpgradeables;
        if (!known.TryGetValue($"SpaceCenter/{facility.ToWire()}", out var saved)) return [];
        return saved.facilityRefs.FindAll(building => building != null);
    }
}
