using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>An experiment at each of some waypoints: on the ground, or over it below or above an altitude.</summary>
internal static class SurveyOffer
{
    // Metres from the space centre to the middle of a survey at home: on the ground, and in the air for each prestige.
    private const double NearestGround = 1500, FarthestGround = 4000, NearestAir = 30_000, AirPerPrestige = 60_000;

    // Metres from that middle to a waypoint, for each level of prestige from the first.
    private const double GroundSpread = 2000, AirSpread = 20_000;

    // Away from home, degrees of latitude within which it lies.
    private const double HighestLatitude = 30;

    // The altitude that parts low from high, as shares of the depth of the air, or of the height of the peaks.
    private const double LeastThreshold = 0.22, MostThreshold = 0.28, OverThePeaks = 1.3;

    private const double HighOdds = 0.3, HomeScale = 0.25;
    private const int MostTries = 40;

    private static readonly Terms Terms = new(30_000, 53_000, 0, 9, 9, Days: 2130);
    private static readonly Reward PerWaypoint = new(8000, 3, 3);

    private static readonly Experiment[] Experiments =
    [
        new("crewReport", "crew reports", Part: null, OnGround: false, InFlight: true),
        new("temperatureScan", "temperatures", "sensorThermometer", OnGround: true, InFlight: true),
        new("barometerScan", "pressures", "sensorBarometer", OnGround: true, InFlight: true),
        new("seismicScan", "seismic readings", "sensorAccelerometer", OnGround: true, InFlight: false),
    ];

    public static ContractRow? Make(Draft draft)
    {
        var dice = draft.Dice;
        var body =
            draft.Prestige > 0 || draft.GivenBody is not null ? draft.BodyWith(Feat.Landing) ?? draft.Home : draft.Home;
        if (!body.HasSurface) return null;
        var experiment = dice.Pick([.. Experiments.Where(each => each.Part is null || draft.Knows(each.Part))]);
        var isOnGround = experiment.OnGround && (!experiment.InFlight || dice.Chance(0.5));
        var middle = Middle(body, isOnGround, draft);
        var spread = (draft.Prestige + 1) * (isOnGround ? GroundSpread : AirSpread);
        var places = Enumerable.Range(0, MostTries)
            .Select(_ => Beside(middle, dice.Between(0, spread), body, dice))
            .Where(place => !isOnGround || !body.HasOcean || IsDry(place, body, draft))
            .Take(draft.Prestige + 1)
            .ToList();
        if (places.Count == 0) return null;
        var scale = body == draft.Home ? HomeScale : 1;
        var conditions = places.ConvertAll(place => Height(isOnGround, body, draft) with
        {
            Body = body.Name,
            Name = experiment.Id,
            Latitude = Math.Round(place.Latitude, 4),
            Longitude = Math.Round(place.Longitude, 4),
            Funds = draft.FundsAt(body, PerWaypoint.Funds * scale),
            Science = PerWaypoint.Science * draft.Gain,
            Reputation = PerWaypoint.Reputation * draft.Gain,
        });
        var goal = $"Take {experiment.Words} {(isOnGround ? "on the ground of" : "in flight over")} {body.Name}";
        return draft.Offer(ContractKind.Survey, goal, body, Terms, conditions, scale);
    }

    private static bool IsDry(Place place, Body body, Draft draft) =>
        draft.Host.TerrainHeight(body, place.Latitude, place.Longitude) > 0;

    private static ConditionRow Height(bool isOnGround, Body body, Draft draft)
    {
        var waypoint = Draft.Condition(ConditionKind.Waypoint);
        if (isOnGround) return waypoint with { Situation = Situation.Landed };
        var depth = body.Atmosphere?.Depth * draft.Dice.Between(LeastThreshold, MostThreshold);
        var threshold = Math.Round((depth ?? OverThePeaks * body.HighestTerrain) / 100) * 100;
        var isHigh = draft.Prestige > 0 && draft.Dice.Chance(HighOdds);
        return waypoint with
        {
            Situation = Situation.Flying,
            Min = isHigh ? threshold : null,
            Max = isHigh ? null : threshold,
        };
    }

    private static Place Middle(Body body, bool isOnGround, Draft draft)
    {
        var dice = draft.Dice;
        if (draft.Host.WorldOf(body).SpaceCenter?.Pad is not { } pad)
            return new Place(dice.Between(-HighestLatitude, HighestLatitude), dice.Between(-180, 180));
        var distance = isOnGround
            ? dice.Between(NearestGround, FarthestGround)
            : dice.Between(NearestAir, NearestAir + (draft.Prestige + 1) * AirPerPrestige);
        return Beside(new Place(pad.Latitude, pad.Longitude), distance, body, dice);
    }

    /// <summary>So many metres away in any direction, on ground that is taken to be flat.</summary>
    private static Place Beside(Place place, double distance, Body body, Dice dice)
    {
        var (bearing, degrees) = (dice.Between(0, Scalar.Turn), distance / body.Radius / Scalar.Degree);
        var east = degrees * Math.Sin(bearing) / Math.Cos(place.Latitude * Scalar.Degree);
        var latitude = Scalar.Clamp(place.Latitude + degrees * Math.Cos(bearing), -90, 90);
        return new Place(latitude, Scalar.WrapSigned((place.Longitude + east) * Scalar.Degree) / Scalar.Degree);
    }

    private readonly record struct Place(double Latitude, double Longitude);

    private sealed record Experiment(string Id, string Words, string? Part, bool OnGround, bool InFlight);
}
