using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>
/// A new probe in a given orbit. With the prestige it is higher and steeper, and its window narrower.
/// </summary>
internal static class SatelliteOffer
{
    private const double HomeScale = 2, SpecialScale = 1.2;
    private const double HoldSeconds = 10;

    // Degrees: the inclination at which a flattened planet would leave the apsides still.
    private const double CriticalInclination = 63.4;
    private const double TundraEccentricity = 0.25;

    // Metres over the air or the peaks below which no periapsis lies, and the most of the sphere that an orbit takes.
    private const double Clearance = 15_000, Room = 0.9;

    private static readonly Terms Terms = new(16_000, 41_000, 0, 10, 5, Days: 2130);

    // By prestige: per cent of deviation; the share of the sphere and of 180° that it may take; the odds of a part.
    private static readonly double[] Deviations = [7, 5, 3], Difficulties = [0.2, 0.4, 0.8], PartOdds = [0.3, 0.6, 0.8];

    private static readonly string[] Instruments =
        ["GooExperiment", "sensorThermometer", "sensorGravimeter", "science.module", "sensorAccelerometer"];

    private enum Shape { Specific, Equatorial, Polar, Synchronous, Stationary, Tundra, Kolniya }

    public static ContractRow? Make(Draft draft)
    {
        var canBeBuilt = draft.Knows(part => part.Power.Solar > 0)
            && draft.Knows(part => part is { Command: not null, Seats: 0 });
        if (!canBeBuilt || draft.BodyWith(Feat.Orbit) is not { } body) return null;
        var shapes = Enum.GetValues(typeof(Shape)).Cast<Shape>().Where(each => Suits(each, body, draft.Prestige));
        var shape = draft.Dice.Pick([.. shapes]);
        var deviation = Deviations[draft.Prestige];
        List<ConditionRow> conditions =
        [
            Draft.Condition(ConditionKind.Equipment) with
            {
                Systems = ["Antenna", "Generator"],
                Crewed = false,
                IsNew = true,
            },
            .. Instrument(draft),
            Draft.Condition(ConditionKind.Orbit) with
            {
                Body = body.Name,
                Orbit = Draw(shape, body, draft),
                Deviation = deviation,
            },
        ];
        if (shape == Shape.Stationary)
        {
            var longitude = Math.Round(draft.Dice.Between(-180, 180), 1);
            conditions.Add(Draft.Condition(ConditionKind.OverLongitude) with
            {
                Body = body.Name,
                Longitude = longitude,
                Deviation = deviation,
            });
        }
        conditions.Add(Draft.Condition(ConditionKind.Stability) with { Min = HoldSeconds });
        var scale = (body == draft.Home ? HomeScale : 1) * (shape >= Shape.Synchronous ? SpecialScale : 1);
        var goal = $"Put a satellite into the {shape.ToString().ToLowerInvariant()} orbit of {body.Name} that is given";
        return draft.Offer(ContractKind.Satellite, goal, body, Terms, conditions, scale);
    }

    private static IEnumerable<ConditionRow> Instrument(Draft draft)
    {
        var known = Instruments.Where(draft.Knows).ToList();
        if (known.Count > 0 && draft.Dice.Chance(PartOdds[draft.Prestige]))
            yield return Draft.Condition(ConditionKind.Part) with { Parts = [draft.Dice.Pick(known)] };
    }

    private static double SynchronousRadius(Body body) => Math.Pow(body.Mu / Math.Pow(body.RotationRate, 2), 1.0 / 3);

    private static bool Suits(Shape shape, Body body, int prestige) => shape < Shape.Synchronous
        || (prestige > 0 && (1 + TundraEccentricity) * SynchronousRadius(body) < Room * body.SphereOfInfluence);

    private static WantedOrbit Draw(Shape shape, Body body, Draft draft)
    {
        var dice = draft.Dice;
        var lowest = body.LowestOrbit + Clearance;
        var difficulty = Difficulties[draft.Prestige];
        var highest = lowest + difficulty * (Room * body.SphereOfInfluence - body.Radius - lowest);
        var day = SynchronousRadius(body);

        // By Kepler's third law, an orbit of half a day.
        var halfDay = day / Math.Pow(2, 2.0 / 3);
        var apoapsis = dice.Between(lowest, highest);
        var (low, high) = shape switch
        {
            Shape.Synchronous or Shape.Stationary => (day - body.Radius, day - body.Radius),
            Shape.Tundra =>
                (day * (1 - TundraEccentricity) - body.Radius, day * (1 + TundraEccentricity) - body.Radius),
            Shape.Kolniya => (lowest, 2 * (halfDay - body.Radius) - lowest),
            _ => (Scalar.Lerp(apoapsis, lowest, dice.Between(0, difficulty)), apoapsis),
        };
        var inclination = shape switch
        {
            Shape.Equatorial or Shape.Stationary => 0,
            Shape.Polar => 90,
            Shape.Tundra or Shape.Kolniya => CriticalInclination,
            _ => dice.Between(1, 180 * difficulty),
        };
        return new WantedOrbit
        {
            Periapsis = Math.Round(Math.Min(low, high)),
            Apoapsis = Math.Round(Math.Max(low, high)),
            Inclination = Math.Round(inclination, 1),
            Lan = inclination == 0 ? 0 : Math.Round(dice.Between(0, 360), 1),
            ArgumentOfPeriapsis = shape is Shape.Tundra or Shape.Kolniya ? 270 : Math.Round(dice.Between(0, 360), 1),
        };
    }
}
