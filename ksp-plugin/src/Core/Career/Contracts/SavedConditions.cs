using KspMcp.Core.Config;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Career.Contracts;

/// <summary>Reads one contract's parameters as conditions. One that is not understood keeps its own words.</summary>
internal sealed class SavedConditions(ISavedContract contract, IReadOnlyList<Body> bodies)
{
    // The game's numbers for a vessel's crew, for where a kerbal is stranded, and for a waypoint's height.
    private const string Crewed = "0", Uncrewed = "1";
    private const string OnTheSurface = "3";
    private const string OnTheGround = "1", Below = "2", Above = "3";

    // The places of a parameter's rewards in its "values".
    private const int FundsAt = 0, ScienceAt = 2, ReputationAt = 3;

    private static readonly ConditionRow Unknown = new() { Kind = ConditionKind.Other, State = ConditionState.Unmet };

    // What a kerbal's log calls a feat, where a milestone has another name.
    private static readonly Dictionary<string, Feat> LogEntries = new()
    {
        ["Land"] = Feat.Landing,
        ["PlantFlag"] = Feat.FlagPlant,
    };

    /// <summary>Each is followed by those that it holds.</summary>
    public IEnumerable<ConditionRow> ReadAll() => contract.Parameters.SelectMany(WithChildren);

    private static ConditionRow Of(ConditionKind kind) => Unknown with { Kind = kind };
    private static double? Number(ISavedContract saved, string field) => ConfigText.ToNumber(saved[field] ?? "");
    private static string[] Listed(string? text) => (text ?? "").Split(['|'], StringSplitOptions.RemoveEmptyEntries);
    private static string[] PartsIn(string? text) => Listed(text?.Replace('_', '.'));

    private static Feat? FeatNamed(string? name) =>
        LogEntries.TryGetValue(name ?? "", out var feat) ? feat : WireName.Parse<Feat>(name ?? "");

    private static Situation? SituationNamed(string? name) => WireName.Parse<Situation>(name ?? "");

    private IEnumerable<ConditionRow> WithChildren(ISavedContract saved) =>
        [Read(saved), .. saved.Parameters.SelectMany(WithChildren)];

    private ConditionRow Read(ISavedContract saved)
    {
        var values = SavedContracts.Values(saved);
        var row = OfCraft(saved) ?? OfCourse(saved) ?? OfDeed(saved) ?? Unknown with { Text = saved.Title };
        return row with
        {
            State = saved["state"] switch
            {
                "Complete" => ConditionState.Met,
                "Failed" => ConditionState.Failed,
                _ => ConditionState.Unmet,
            },
            Funds = values.ElementAtOrDefault(FundsAt),
            Science = values.ElementAtOrDefault(ScienceAt),
            Reputation = values.ElementAtOrDefault(ReputationAt),
        };
    }

    private static ConditionRow? OfCraft(ISavedContract saved) => saved["name"] switch
    {
        "VesselSystemsParameter" => Of(ConditionKind.Equipment) with
        {
            Systems = Listed(saved["checkModuleTypes"]),
            Crewed = saved["mannedStatus"] is Crewed or Uncrewed ? saved["mannedStatus"] == Crewed : null,
            IsNew = string.Equals(saved["requireNew"], "true", StringComparison.OrdinalIgnoreCase),
        },
        "MobileBaseParameter" => Of(ConditionKind.Equipment) with { Systems = ["Wheel"] },
        "PartRequestParameter" =>
            Of(ConditionKind.Part) with { Parts = PartsIn(saved["partNames"]), Modules = Listed(saved["moduleNames"]) },
        "CrewCapacityParameter" => Of(ConditionKind.Seats) with { Min = Number(saved, "targetCapacity") },
        "ResourcePossessionParameter" =>
            Of(ConditionKind.Resource) with { Name = saved["resourceName"], Min = Number(saved, "goalResource") },
        "CrewTraitParameter" =>
            Of(ConditionKind.Crew) with { Name = saved["targetTrait"], Min = Number(saved, "targetCount") },
        "SpecificVesselParameter" => Of(ConditionKind.Vessel) with { Name = VesselId(saved["targetVesselID"]) },
        _ => null,
    };

    private static string? VesselId(string? saved) => Guid.TryParse(saved, out var id) ? id.ToString() : saved;

    private ConditionRow? OfCourse(ISavedContract saved) => saved["name"] switch
    {
        "LocationAndSituationParameter" => Of(ConditionKind.Place) with
        {
            Body = BodyIn(saved, "targetBody")?.Name,
            Situation = SituationNamed(saved["targetSituation"]),
        },
        "EnterOrbit" =>
            Of(ConditionKind.Place) with { Body = BodyIn(saved, "body")?.Name, Situation = Situation.Orbiting },
        "ReachDestination" => Of(ConditionKind.Place) with { Body = BodyIn(saved, "dest")?.Name },
        "ReachSituation" => Of(ConditionKind.Place) with { Situation = SituationNamed(saved["sit"]) },
        "ReachAltitudeEnvelope" =>
            Of(ConditionKind.Altitude) with { Min = Number(saved, "minAlt"), Max = Number(saved, "maxAlt") },
        "ReachSpeedEnvelope" =>
            Of(ConditionKind.Speed) with { Min = Number(saved, "minSpd"), Max = Number(saved, "maxSpd") },
        "SpecificOrbitParameter" when BodyIn(saved, "TargetBody") is { } body => OrbitRound(body, saved),
        "StationaryPointParameter" => Of(ConditionKind.OverLongitude) with
        {
            Body = BodyIn(saved, "targetBody")?.Name,
            Longitude = Number(saved, "longitude"),
            Deviation = Number(saved, "deviation"),
        },
        "StabilityParameter" => Of(ConditionKind.Stability) with { Min = Number(saved, "holdSeconds") },
        _ => null,
    };

    private ConditionRow? OfDeed(ISavedContract saved) => saved["name"] switch
    {
        "ProgressTrackingParameter" when FeatNamed(saved["targetType"]) is { } feat =>
            Of(ConditionKind.Feat) with { Feat = feat, Body = BodyIn(saved, "targetBody")?.Name },
        "KerbalDestinationParameter" or "VesselDestinationParameter" when FeatNamed(saved["targetType"]) is { } feat =>
            Of(ConditionKind.Visit) with
            {
                Feat = feat,
                Body = BodyIn(saved, "targetBody")?.Name,
                Name = saved["kerbalName"],
            },
        "KerbalTourParameter" => Of(ConditionKind.Tour) with { Name = saved["kerbalName"] },
        "CollectScience" => Of(ConditionKind.Science) with
        {
            Body = BodyIn(saved, "body")?.Name,
            Situation = saved["location"] == "Surface" ? Situation.Landed : Situation.Orbiting,
        },
        "PlantFlag" => Of(ConditionKind.Flag) with { Body = BodyIn(saved, "body")?.Name },
        "AcquireCrew" => Of(ConditionKind.PickUp) with
        {
            Name = saved["kerbal"] ?? contract["kerbalName"],
            Body = BodyIn(contract, "targetBody")?.Name,
            Situation = contract["recoveryLocation"] == OnTheSurface ? Situation.Landed : Situation.Orbiting,
        },
        "RecoverKerbal" => Of(ConditionKind.BringHome) with { Name = saved["kerbal"] ?? contract["kerbalName"] },
        "PartTest" => Of(IsHaul(saved) ? ConditionKind.Haul : ConditionKind.Test) with
        {
            Parts = PartsIn(saved["part"]),
        },
        "SurveyWaypointParameter" when saved["band"] is OnTheGround or Below or Above => Waypoint(saved),
        _ => null,
    };

    private static bool IsHaul(ISavedContract saved) =>
        string.Equals(saved["haul"], "true", StringComparison.OrdinalIgnoreCase);

    private ConditionRow Waypoint(ISavedContract saved) => Of(ConditionKind.Waypoint) with
    {
        Body = BodyIn(saved, "targetBody")?.Name,
        Name = saved["experiment"],
        Situation = saved["band"] == OnTheGround ? Situation.Landed : Situation.Flying,
        Min = saved["band"] == Above ? Number(saved, "flightThreshold") : null,
        Max = saved["band"] == Below ? Number(saved, "flightThreshold") : null,
        Latitude = Number(saved, "wpLatitude"),
        Longitude = Number(saved, "wpLongitude"),
    };

    private static ConditionRow OrbitRound(Body body, ISavedContract saved)
    {
        double Element(string field) => Number(saved, field) ?? 0;
        var orbit = new WantedOrbit
        {
            Periapsis = Element("sma") * (1 - Element("eccentricity")) - body.Radius,
            Apoapsis = Element("sma") * (1 + Element("eccentricity")) - body.Radius,
            // The game may hold an orbit over the equator as a hair under zero.
            Inclination = Math.Abs(Element("inclination")),
            Lan = Element("lan"),
            ArgumentOfPeriapsis = Element("argumentOfPeriapsis"),
        };
        return Of(ConditionKind.Orbit) with
        {
            Body = body.Name,
            Orbit = orbit,
            Deviation = Number(saved, "deviationWindow"),
        };
    }

    private Body? BodyIn(ISavedContract saved, string field) => Number(saved, field) is { } index
        ? bodies.ElementAtOrDefault((int)index)
        : bodies.FirstOrDefault(body => body.Name == saved[field]);
}
