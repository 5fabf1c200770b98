using KspMcp.Core.Hosting;
using KspMcp.Game.Scenes;
using PreFlightTests;

namespace KspMcp.Game.Editor;

/// <summary>What the launch button checks, asked without its dialogs. The call that launches checks nothing.</summary>
internal static class LaunchChecks
{
    public static bool IsUnlocked(AvailablePart part)
    {
        if (ResearchAndDevelopment.Instance == null || ResearchAndDevelopment.IsExperimentalPart(part)) return true;
        return ResearchAndDevelopment.PartTechAvailable(part) && ResearchAndDevelopment.PartModelPurchased(part);
    }

    public static List<string> Obstacles(ShipConstruct ship, LaunchFacilities at, Fallbacks fallbacks) =>
        [.. Tests(ship, at).Select(test => Obstacle(test, fallbacks)).OfType<string>()];

    /// <summary>The flight scene recovers these by itself, with any debris.</summary>
    public static List<string> VesselsOnSite(LaunchFacilities at) =>
        ShipConstruction.FindVesselsLandedAt(HighLogic.CurrentGame.flightState, at.SiteName)
            .Where(vessel => vessel.vesselType != VesselType.Debris)
            .Select(vessel => DisplayText.Of(vessel.vesselName))
            .ToList();

    private static string? Obstacle(Func<IPreFlightTest> makeTest, Fallbacks fallbacks)
    {
        try
        {
            var test = makeTest();
            if (test.Test()) return null;
            return $"{DisplayText.Of(test.GetWarningTitle())}: {DisplayText.Of(test.GetWarningDescription())}";
        }
        catch (Exception fault)
        {
            fallbacks.Report(
                Assumption.LaunchTests,
                $"One of the game's launch tests cannot be asked ({fault.Message}), and is left out. "
                + "The plugin still checks the save's limits and funds itself.");
            return null;
        }
    }

    private static IEnumerable<Func<IPreFlightTest>> Tests(ShipConstruct ship, LaunchFacilities at)
    {
        yield return () => new CraftWithinPartCountLimit(ship, at.Editor, GameRules.MaxParts(at));
        yield return () => new CraftWithinSizeLimits(ship, at.Site, GameRules.MaxSize(at));
        yield return () => new CraftWithinMassLimits(ship, at.Site, GameRules.MaxMass(at));
        yield return () => new ExperimentalPartsAvailable(ship);
        if (Funding.Instance != null) yield return () => new CanAffordLaunchTest(ship, Funding.Instance);
        yield return () => new FacilityOperational(at.SiteName, at.SiteName);
    }
}
