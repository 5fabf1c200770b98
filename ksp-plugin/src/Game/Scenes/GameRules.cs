using CommNet;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using UnityEngine;
using KspGame = global::Game;

namespace KspMcp.Game.Scenes;

/// <summary>The open save's funds, science, buildings and difficulty.</summary>
internal static class GameRules
{
    private const float HighestLevel = 1;

    public static bool AllowsNodes => Table.UnlockedFlightPlanning(Level(SpaceCenterFacility.MissionControl));

    public static CommNetParams CommNet => HighLogic.CurrentGame.Parameters.CustomParams<CommNetParams>();

    // What each level of each building allows.
    private static GameVariables Table => GameVariables.Instance;

    private static GameParameters Settings => HighLogic.CurrentGame.Parameters;

    private static bool IsSandbox =>
        HighLogic.CurrentGame.Mode is KspGame.Modes.SANDBOX or KspGame.Modes.SCIENCE_SANDBOX;

    public static SaveRules Read(Fallbacks fallbacks)
    {
        if (IsSandbox && ShowsLimits())
            fallbacks.Report(Assumption.SandboxLimits, "The game gives limits outside a career. They are ignored.");
        return Read();
    }

    public static int MaxParts(LaunchFacilities at) =>
        IsSandbox ? int.MaxValue : Table.GetPartCountLimit(Level(at.Editor), at.IsVab);

    public static float MaxMass(LaunchFacilities at) =>
        IsSandbox ? float.MaxValue : Table.GetCraftMassLimit(Level(at.Site), at.IsVab);

    public static Vector3 MaxSize(LaunchFacilities at) => IsSandbox
        ? new Vector3(float.MaxValue, float.MaxValue, float.MaxValue)
        : Table.GetCraftSizeLimit(Level(at.Site), at.IsVab);

    /// <summary>From 0 to 1.</summary>
    public static float Level(SpaceCenterFacility facility) =>
        IsSandbox ? HighestLevel : ScenarioUpgradeableFacilities.GetFacilityLevel(facility);

    private static SaveRules Read() => new(
        Funds: Funding.Instance == null ? null : Funding.Instance.Funds,
        Science: ResearchAndDevelopment.Instance == null ? null : ResearchAndDevelopment.Instance.Science.AsWritten(),
        Vab: Limits(LaunchFacilities.Vab),
        Sph: Limits(LaunchFacilities.Sph),
        NeedsAntenna: Settings.Difficulty.EnableCommNet)
    {
        Comms = Comms(CommNet),
        AllowsPumping = Table.UnlockedFuelTransfer(Level(SpaceCenterFacility.ResearchAndDevelopment)),
        AllowsNumberedGroups = HasNumberedGroups(LaunchFacilities.Vab) || HasNumberedGroups(LaunchFacilities.Sph),
        Reputation = Reputation.Instance == null ? null : Reputation.Instance.reputation.AsWritten(),
        ScienceGain = ResearchAndDevelopment.Instance == null ? 1 : Settings.Career.ScienceGainMultiplier.AsWritten(),
        AllowsQuickload = Settings.Flight.CanQuickLoad,
        AllowsEvaAnywhere = Table.UnlockedEVA(Level(SpaceCenterFacility.AstronautComplex)),
        AllowsFlags = Table.UnlockedEVAFlags(Level(SpaceCenterFacility.AstronautComplex)),
        AllowsSamples = Level(SpaceCenterFacility.ResearchAndDevelopment) > 0,
        MaxNodeCost = Limit(Table.GetScienceCostLimit(Level(SpaceCenterFacility.ResearchAndDevelopment))),
        MaxCrew = Limit(Table.GetActiveCrewLimit(Level(SpaceCenterFacility.AstronautComplex))),
        MaxContracts = Limit(Table.GetActiveContractsLimit(Level(SpaceCenterFacility.MissionControl))),
    };

    private static CommRules Comms(CommNetParams settings) => new()
    {
        StationPower = Table.GetDSNRange(Level(SpaceCenterFacility.TrackingStation)) * settings.DSNModifier.AsWritten(),
        RangeModifier = settings.rangeModifier.AsWritten(),
        OcclusionVacuum = settings.occlusionMultiplierVac.AsWritten(),
        OcclusionAtmosphere = settings.occlusionMultiplierAtm.AsWritten(),
        HasExtraStations = settings.enableGroundStations,
        IsSignalRequired = settings.requireSignalForControl,
    };

    private static bool ShowsLimits()
    {
        var at = LaunchFacilities.Vab;
        var level = ScenarioUpgradeableFacilities.GetFacilityLevel(at.Site);
        return level < HighestLevel || Scalar.IsFinite(Limit(Table.GetCraftSizeLimit(level, at.IsVab).y));
    }

    private static bool HasNumberedGroups(LaunchFacilities at) =>
        Table.UnlockedActionGroupsCustom(Level(at.Editor), at.IsVab);

    private static FacilityLimits Limits(LaunchFacilities at)
    {
        var size = MaxSize(at);
        var maxSize = new Vec3(Limit(size.x), Limit(size.y), Limit(size.z));
        return new FacilityLimits(Limit(MaxParts(at)), Limit(MaxMass(at)), maxSize);
    }

    // For no limit, the game gives the largest number of the type.
    private static double Limit(float value) => value >= int.MaxValue ? double.PositiveInfinity : value.AsWritten();
}
