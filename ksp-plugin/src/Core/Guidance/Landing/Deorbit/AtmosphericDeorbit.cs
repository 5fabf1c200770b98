using KspMcp.Core.Guidance.Aerobraking;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Guidance.Landing.Phases;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing.Deorbit;

/// <summary>
/// From an orbit into the air, timed by predicting the fall: to the chosen place, or else to low, level land.
/// </summary>
public sealed class AtmosphericDeorbit
{
    // Above this eccentricity the burn is made at the apoapsis. For a chosen place, the orbit is first made round.
    private const double Eccentric = 0.1;

    // The altitude of that round orbit, in units of the lowest: clear of the air, with room for a burn's error.
    private const double ParkingRatio = 1.15;

    private const double HighestRatio = WireLimits.HighestAimedEntry;

    // The burn's time allows for this share of the orbital speed, and for so many seconds of planning.
    private const double BurnShare = 0.05, PlanningTime = 10;

    // Rounds in which the burn's time and the fall's length come to agree.
    private const int Refinements = 8;

    // The sine of the angle to the place below which a turn of the plane at the burn moves the landing too little.
    private const double LeastLeverage = 0.5;

    // Metres to the side that are worth a burn of their own, a quarter of a lap before the place.
    private const double WorthASidestep = 1000;

    // The share of the orbital speed that it takes to burn off the overshoot of an entry that is aimed long.
    private const double TrimShare = 0.02;

    // Times of the burn that are tried for open ground, 5° apart.
    private const int Candidates = 72;

    // The share of the model's drag that the vessel may turn out to have. Less drag moves a landing farther than more.
    private const double LeastDrag = 0.8;

    // Radians along the track by which the burn and the prediction may err besides.
    private const double OtherDoubt = 0.5 * Scalar.Degree;

    // Places that are judged on each side of the predicted one.
    private const int PlacesEachSide = 3;

    // Metres of height, which leave less air to brake in, that are as bad as a radian of slope and as a lap's wait.
    private const double SlopeCost = 10_000, LapCost = 500;

    private readonly Lander lander;
    private readonly Conic orbit;
    private readonly ImpactPredictor predictor;
    private readonly double periapsis, earliest;

    // The best orbit so far, held by its state just after the burn.
    private Conic entry;

    private AtmosphericDeorbit(Lander lander)
    {
        this.lander = lander;
        orbit = lander.State.Orbit;
        predictor = new ImpactPredictor(lander);
        periapsis = lander.Body.Radius + lander.Goal.EntryAltitude ?? EntryTargeting.Periapsis(lander.Body);
        var burnTime = lander.Rocket.Propulsion.TimeFor(BurnShare * orbit.Velocity.Length);
        earliest = orbit.Epoch + lander.Rocket.LeadTime + burnTime + PlanningTime;
        var risesToApoapsis = orbit.Eccentricity > Eccentric && orbit.TimeToApoapsis < orbit.TimeToPeriapsis;
        entry = BurnAt(risesToApoapsis ? Math.Max(earliest, orbit.Epoch + orbit.TimeToApoapsis) : earliest);
    }

    /// <summary>The drag that the entry is aimed for, over the estimate.</summary>
    private double AimedDrag { get; set; } = 1;

    /// <summary>m/s.</summary>
    private double DeorbitBurn => (entry.Velocity - orbit.At(entry.Epoch).Velocity).Length;

    public static Phase Begin(Lander lander, bool hasTurned = false)
    {
        var body = lander.Body;
        var orbit = lander.State.Orbit;
        // It is in the thin top of the air with nothing to burn, and will come down in time.
        var grazesAir = orbit.Periapsis < body.Radius + body.LowestOrbit;
        if (grazesAir && lander.Rocket.Propulsion.Schedule.IsEmpty) return new EntryCoast(lander);

        Phase Plan() => new PlanningPhase(lander.Rocket, "planning_descent", Search(lander, hasTurned));
        var isTooHigh = !lander.MustKeepFuel && orbit.Apoapsis > body.Radius + HighestRatio * body.LowestOrbit;
        if (lander.Site is null || (orbit.Eccentricity < Eccentric && !isTooHigh)) return Plan();
        var parking = body.Radius + ParkingRatio * body.LowestOrbit;
        return new PassSequence(lander.Rocket, parking, then: Plan).Next()!;
    }

    private static IEnumerable<Phase?> Search(Lander lander, bool hasTurned)
    {
        var deorbit = new AtmosphericDeorbit(lander);
        if (lander.Site is not null && !hasTurned)
        {
            foreach (var slice in deorbit.PlanTurn()) yield return slice;
        }
        var slices = lander.Site is { } site ? deorbit.AimAt(site) : deorbit.FindOpenGround();
        foreach (var slice in slices) yield return slice;
        yield return deorbit.Burn();
    }

    private IEnumerable<Phase?> PlanTurn()
    {
        var (place, landingUt) = predictor.From(entry);
        var overhead = orbit.At(entry.Epoch).TimeTo(lander.Terrain.Up(place, landingUt));
        var duration = orbit.Period / 4 + (landingUt - entry.Epoch - overhead);
        foreach (var turn in PlaneTurn.Plan(lander, earliest, duration))
        {
            if (turn is not null) lander.Rocket.RequireDeltaV(turn.DeltaV + DeorbitBurn, "The way to that place");
            yield return turn?.Fly(then: () => Begin(lander, hasTurned: true));
        }
    }

    private IEnumerable<Phase?> AimAt(Vec3 site)
    {
        var terrain = lander.Terrain;
        Vec3 SiteAt(double ut) => terrain.Up(site, ut);
        var spare = lander.TrimDeltaV - (lander.MustKeepFuel && lander.HasCarrier ? 0 : DeorbitBurn);
        var canTrim = lander.MustKeepFuel || lander.TrimsOnCarrier(entry);
        if (canTrim && spare > TrimShare * orbit.Velocity.Length) AimedDrag = RangeTrim.MostDrag;

        for (var round = 0; round < Refinements; round++)
        {
            var (place, landingUt) = predictor.From(entry, AimedDrag);
            var duration = landingUt - entry.Epoch;
            var landing = terrain.Up(place, landingUt);
            var normal = entry.Momentum.Unit;
            var angle = Scalar.Wrap(entry.Position.AngleAbout(normal, landing), Scalar.Turn);
            // Once the pass is chosen it is kept, so that the rounds cannot swing between two.
            var from = round < 2 ? earliest : Math.Max(earliest, entry.Epoch - orbit.Period / 2);
            var lapCost = round < 2 ? lander.LapCost : orbit.Velocity.Length;
            var burn = orbit.At(PassSelection.BurnTime(orbit, SiteAt, from, angle, duration, lapCost));

            // The turning air carries it out of its plane, so it aims as far to the other side.
            var aim = SiteAt(burn.Epoch + duration) - normal * landing.Dot(normal);
            // Past half a lap, the way to the site starts away from it.
            var leverage = Math.Sin(angle);
            var heading = Math.Abs(leverage) > LeastLeverage ? aim * Math.Sign(leverage) : burn.Velocity;
            entry = EntryTargeting.Deorbit(burn, periapsis, heading);
            yield return null;
        }
    }

    private IEnumerable<Phase?> FindOpenGround()
    {
        var anywhereWillDo = lander.Goal is { Profile: Profile.Reentry, AllowsSplashdown: true };
        if (anywhereWillDo || orbit.Eccentricity > Eccentric) yield break;
        var doubt = OtherDoubt + predictor.From(entry).Place.AngleTo(predictor.From(entry, LeastDrag).Place);
        yield return null;
        var leastCost = double.PositiveInfinity;
        for (var i = 0; i < Candidates; i++)
        {
            var candidate = BurnAt(earliest + orbit.Period * i / Candidates);
            var cost = GroundCost(candidate, doubt) + LapCost * i / Candidates;
            if (cost < leastCost)
            {
                entry = candidate;
                leastCost = cost;
            }
            yield return null;
        }
    }

    /// <summary>In metres of height: the mean over the strip of ground on which a fall may end.</summary>
    /// <param name="doubt">Radians that the strip reaches either way along the track.</param>
    private double GroundCost(Conic candidate, double doubt)
    {
        var terrain = lander.Terrain;
        var radius = lander.Body.Radius;
        var (center, ut) = predictor.From(candidate);
        var track = terrain.Under(orbit.Momentum.Cross(terrain.Up(center, ut)), ut);
        var silenceCost = lander.Layout.IsCapsule || lander.IsInTouch(center, ut) ? 0 : radius;
        return silenceCost + Enumerable.Range(-PlacesEachSide, 2 * PlacesEachSide + 1).Average(index =>
        {
            var place = terrain.Along(center, track, radius * doubt * index / PlacesEachSide);
            var seaCost = lander.IsForbiddenSea(place) ? radius : 0;
            return terrain.Radius(place) + SlopeCost * terrain.Slope(place) + seaCost;
        });
    }

    private Conic BurnAt(double ut)
    {
        var burn = orbit.At(ut);
        return EntryTargeting.Deorbit(burn, periapsis, heading: burn.Velocity);
    }

    private Phase Burn()
    {
        var before = orbit.At(entry.Epoch);
        var node = Node.Of(before, entry.Velocity - before.Velocity);
        return new NodeBurn(lander.Rocket, node, BurnNames.For("deorbit_burn"), Sidestep).First;
    }

    /// <summary>A place that is nearly opposite the deorbit burn is aimed at later, but before the air.</summary>
    private Phase Sidestep()
    {
        lander.HasDeorbited = true;
        var coast = new EntryCoast(lander);
        if (lander.Site is not { } site) return coast;
        var path = lander.State.Orbit;
        var (place, landingUt) = predictor.From(path, AimedDrag);
        var normal = path.Momentum.Unit;
        var landing = lander.Terrain.Up(place, landingUt);
        var aside = (lander.Terrain.Up(site, landingUt) - landing).Dot(normal);
        var lead = lander.Rocket.LeadTime;
        var toAir = path.TimeToRadius(lander.Body.Radius + lander.Body.LowestOrbit, rising: false);
        var wait = Math.Min(path.TimeTo(landing.Cross(normal)), toAir - lead - StageShedding.DriftTime);
        var at = path.At(path.Epoch + Math.Max(lead, wait));
        var leverage = Math.Sin(at.Position.AngleAbout(normal, landing));
        var node = Node.Of(at, normal * (aside * at.Velocity.Across(at.Position.Unit).Length / leverage));
        var isWorthIt = Math.Abs(aside) * lander.Body.Radius > WorthASidestep && node.DeltaV < lander.TrimDeltaV;
        return wait > lead && leverage > LeastLeverage && isWorthIt
            ? new NodeBurn(lander.Rocket, node, BurnNames.For("aiming_burn"), () => coast).First
            : coast;
    }
}
