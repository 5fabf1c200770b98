using KspMcp.Core.Comms;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Guidance.Landing.Phases;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Landing.Deorbit;

/// <summary>
/// From an orbit of an airless body to the start of braking. It finds a site, picks the pass, and plans one burn a
/// quarter of an orbit before it, which both turns the plane and brings the path as low as the ground allows. A
/// site that is far aside gets a <see cref="PlaneTurn"/> first.
/// </summary>
public sealed class AirlessDeorbit
{
    // Metres above the highest ground. From beyond the first the descent would be steep, so it parks at the second.
    private const double TooHigh = 20_000, Parking = 5000;

    // Shares of the radius that bound those: too high is from the first to the second, and parking at most the first.
    private const double LowShare = 0.1, HighShare = 0.2;

    // The burn's time allows for this share of the orbital speed, and for so many seconds of planning.
    private const double BurnShare = 0.1, PlanningTime = 15;

    // Heights of the ground under the path, and how many of those costly questions one step may ask.
    private const int Samples = 300, SamplesPerStep = 16;

    // The ground turns under the path, so each plan is tried again with its own times.
    private const int Rounds = 3;

    private readonly Lander lander;
    private readonly Conic orbit;
    private readonly BrakingPlan braking;
    private readonly double earliest;

    // Seconds from the burn to the landing.
    private double duration;

    private AirlessDeorbit(Lander lander)
    {
        var rocket = lander.Rocket;
        var speed = lander.State.SurfaceVelocity.Length;
        this.lander = lander;
        orbit = lander.State.Orbit;
        lander.ShareBraking(speed);
        braking = new BrakingPlan(lander);
        braking.Estimate(speed, rotationSpeed: rocket.Motion.Horizontal.Length - speed);
        earliest = orbit.Epoch + rocket.LeadTime + rocket.Propulsion.TimeFor(BurnShare * speed) + PlanningTime;
        // A steady stop takes twice as long as a coast over the same ground.
        duration = orbit.Period / 4 + BrakingTime / 2;
    }

    private double BrakingTime => braking.Solution.TimeToGo;

    public static Phase Begin(Lander lander, bool hasTurned = false)
    {
        var body = lander.Body;
        var orbit = lander.State.Orbit;
        Phase Plan() => new PlanningPhase(lander.Rocket, "planning_descent", Search(lander, hasTurned));
        var floor = body.Radius + body.LowestOrbit;
        var ceiling = floor + Scalar.Clamp(TooHigh, LowShare * body.Radius, HighShare * body.Radius);
        if (orbit.Periapsis > floor && orbit.Apoapsis < ceiling) return Plan();
        var parking = floor + Math.Min(Parking, LowShare * body.Radius);
        return OrbitChange.Circularize(lander.Rocket, body, parking, then: Plan);
    }

    private static IEnumerable<Phase?> Search(Lander lander, bool hasTurned)
    {
        var deorbit = new AirlessDeorbit(lander);
        deorbit.RequireFuel();
        if (!hasTurned)
        {
            foreach (var slice in deorbit.FindSite()) yield return slice;
            foreach (var slice in deorbit.PlanTurn()) yield return slice;
        }
        foreach (var slice in deorbit.PlanBurn(lander.Site!.Value)) yield return slice;
    }

    private void RequireFuel()
    {
        var needed = braking.Solution.DeltaV;
        var lacking = needed - lander.Schedule.DeltaVLeft(lander.State.Mass);
        if (lacking > 0)
            throw new GuidanceFailure(
                FailureCause.OutOfFuel,
                Invariant($"At this thrust the braking takes {needed:F0} m/s, and the vessel lacks {lacking:F0}. ")
                    + "It is still in orbit.",
                "It needs more fuel or more thrust.");
    }

    /// <param name="beforeBraking">m/s of the burns that lead to the braking. A carrier may spend all on those.</param>
    private void RequireFuelToReach(double beforeBraking)
    {
        var needed = beforeBraking + braking.Solution.DeltaV + braking.Gate.Duration * lander.Body.SurfaceGravity;
        var lacking = needed - lander.Rocket.Propulsion.Schedule.DeltaVLeft(lander.State.Mass);
        if (lacking > 0)
            throw new GuidanceFailure(
                FailureCause.OutOfFuel,
                Invariant($"To land there takes {needed:F0} m/s, {beforeBraking:F0} of them before the braking, ")
                    + Invariant($"and the vessel lacks {lacking:F0}. It is still in orbit."),
                "Bring more fuel, or choose a place nearer to the orbit's track.");
    }

    private IEnumerable<Phase?> PlanTurn()
    {
        foreach (var turn in PlaneTurn.Plan(lander, earliest, duration))
        {
            if (turn is not null) RequireFuelToReach(turn.DeltaV);
            yield return turn?.Fly(then: () => Begin(lander, hasTurned: true));
        }
    }

    private IEnumerable<Phase?> FindSite() => lander.ChosenPlace is { } chosen
        ? new SiteSearch(lander).Around(chosen)
        : new SiteSearch(lander).AlongTrack(orbit, earliest, duration);

    private IEnumerable<Phase?> PlanBurn(Vec3 site)
    {
        Vec3 SiteAt(double ut) => lander.Terrain.Up(site, ut);
        Conic PassFrom(double ut) => orbit.At(PassSelection.BurnTime(orbit, SiteAt, ut, Math.PI / 2, duration));
        var burn = PassFrom(earliest);
        while (!lander.IsInTouch(site, burn.Epoch + duration))
        {
            if (burn.Epoch > earliest + LinkForecast.Horizon) throw SiteOutOfTouch();
            yield return null;
            burn = PassFrom(burn.Epoch + orbit.Period / 2);
        }
        var up = burn.Position.Unit;
        var climb = burn.Velocity.Dot(up);
        var unchanged = new DescentOrbit(burn.Mu, burn.Position.Length, climb, burn.Momentum.Length);
        var path = burn;
        for (var round = 0; round < Rounds; round++)
        {
            var arc = ArcTo(SiteAt(burn.Epoch + duration), up);
            var ground = new List<GroundSample>();
            for (var i = 1; i <= Samples; i++)
            {
                // Closest together near the site, where the path is lowest.
                ground.Add(Sample(path, arc, arc.SiteAngle * Math.Sqrt((double)i / Samples)));
                if (i % SamplesPerStep == 0) yield return null;
            }
            var lowest = unchanged.Lowest(arc.BrakingAngle, BrakingTime, braking.Gate, ground);
            path = burn.After(up * climb + arc.Forward * lowest.HorizontalSpeed - burn.Velocity);
            duration = path.TimeTo(arc.UpAt(arc.BrakingAngle)) + BrakingTime;
        }
        var node = Node.Of(burn, path.Velocity - burn.Velocity);
        RequireFuelToReach(node.DeltaV);
        Phase Coast() => new CoastToBraking(lander);
        yield return new NodeBurn(lander.Rocket, node, BurnNames.For("deorbit_burn"), Coast).First;
    }

    private static GuidanceFailure SiteOutOfTouch() => new(
        FailureCause.NoSignal,
        "No signal: on no pass for two days would the probe have a link as it lands there. It is still in orbit.",
        $"Choose a place that faces home. {OutOfTouch.Mend}");

    private Arc ArcTo(Vec3 site, Vec3 up)
    {
        var angle = up.AngleTo(site);
        var brakingAngle = Math.Max(angle / 2, angle - braking.Solution.Range / lander.Body.Radius);
        return new Arc(up, site.Across(up).Unit, brakingAngle, angle);
    }

    /// <summary>The ground that will have turned to lie under the vessel as it passes an angle.</summary>
    private GroundSample Sample(Conic path, Arc arc, double angle)
    {
        var braked = (angle - arc.BrakingAngle) / (arc.SiteAngle - arc.BrakingAngle);
        var time = braked < 0 ? path.TimeTo(arc.UpAt(angle)) : Scalar.Lerp(duration - BrakingTime, duration, braked);
        var place = lander.Terrain.Under(arc.UpAt(angle), path.Epoch + time);
        return new GroundSample(angle, lander.Terrain.Radius(place));
    }

    /// <summary>The great circle from the burn to the site. Its angles are radians from the burn.</summary>
    private readonly record struct Arc(Vec3 Up, Vec3 Forward, double BrakingAngle, double SiteAngle)
    {
        public Vec3 UpAt(double angle) => Up * Math.Cos(angle) + Forward * Math.Sin(angle);
    }
}
