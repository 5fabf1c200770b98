using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing.Deorbit;

/// <summary>
/// Turns a low orbit to pass over a site that is too far aside for the deorbit burn, which would be long, and would
/// sink. A wide turn is cheaper at the top of an ellipse. That lasts a whole number of laps, so that the vessel comes
/// back to the pass that was chosen.
/// </summary>
public sealed class PlaneTurn
{
    // Metres that the deorbit burn may sink the path by turning it.
    private const double MostSag = 100;

    private readonly Rocket rocket;
    private readonly Conic start;
    private readonly Vec3 normal;
    private readonly bool climbs;
    private readonly double topRadius, bottomRadius, cost;

    /// <param name="period">Laps that the orbit of the turn lasts. One is the low orbit itself.</param>
    private PlaneTurn(Rocket rocket, SitePasses passes, double earliest, int period)
    {
        this.rocket = rocket;
        climbs = period > 1;
        // The last burn leaves a lap in which to plan the descent.
        var laps = climbs ? period + 1 : (BurnCount(passes.First(earliest)) + 1) / 2.0;
        var pass = passes.First(earliest + laps * Orbit.Period);
        normal = pass.Normal;
        start = Orbit.At(pass.At.Epoch - laps * Orbit.Period);

        var radius = start.Position.Length;
        bottomRadius = 2 * Orbit.SemiMajorAxis - radius;
        topRadius = 2 * Orbit.SemiMajorAxis * Math.Pow(period, 2.0 / 3) - radius;
        var raising = Apsides.SpeedFor(Orbit.Mu, radius, topRadius) - Apsides.SpeedFor(Orbit.Mu, radius, bottomRadius);
        var burns = climbs ? 1 : BurnCount(pass);
        var turning = burns * 2 * Apsides.SpeedFor(Orbit.Mu, topRadius, radius) * Math.Sin(pass.Turn / burns / 2);
        DeltaV = 2 * raising + turning;
        cost = DeltaV + WireLimits.LandingLapCost * (pass.At.Epoch - earliest) / Orbit.Period;
    }

    public double DeltaV { get; }

    private Body Body => rocket.State.Body;
    private Conic Orbit => rocket.State.Orbit;

    private bool StaysInSphere
    {
        get
        {
            if (!climbs) return true;
            var ellipse = start.After(Raising.Impulse);
            var until = start.Epoch + ellipse.Period;
            return PatchedConics.NextChange(rocket.Host.Universe.Bodies, Body, ellipse, until) is null;
        }
    }

    private Maneuver Raising => new ApsisManeuver(Body, start, topRadius);

    /// <summary>Yields null while it plans, and then the cheapest turn; or nothing, if none is needed.</summary>
    /// <param name="duration">Seconds to the landing, from a quarter of an orbit before the site.</param>
    public static IEnumerable<PlaneTurn?> Plan(Lander lander, double earliest, double duration)
    {
        var rocket = lander.Rocket;
        var passes = new SitePasses(lander, duration);
        var soonest = passes.First(earliest);
        if (PlaneChange.Sag(rocket.Propulsion.Performance, soonest.At, soonest.Turn) <= MostSag) yield break;

        // The burns of the turn are longer than the one that was allowed for.
        earliest += rocket.Propulsion.TimeFor(soonest.At.Velocity.Length * soonest.Turn) / 2;
        var options = new List<PlaneTurn>();
        for (var period = 1; period <= WireLimits.MostTurnLaps; period++)
        {
            yield return null;
            options.Add(new PlaneTurn(rocket, passes, earliest, period));
        }
        yield return options.OrderBy(each => each.cost).First(each => each.StaysInSphere);
    }

    /// <param name="then">What follows, back in the low orbit.</param>
    public Phase Fly(Func<Phase> then) =>
        climbs ? new CoastToBurn(rocket, Raising, () => Turn(() => Lower(then))) : Turn(then);

    private int BurnCount(SitePass pass) =>
        PlaneChange.BurnCount(Body, rocket.Propulsion.Performance, pass.At, pass.Turn);

    private Phase Turn(Func<Phase> then)
    {
        var angle = Orbit.Momentum.AngleTo(normal);
        var line = Orbit.Momentum.Cross(normal).Unit;
        var nodes = new[] { line, -line }.Select(way => NextPass(way, Orbit.Velocity.Length * angle));
        var at = nodes.OrderBy(node => climbs ? node.Velocity.Length : node.Epoch).First();
        var burns = PlaneChange.BurnCount(Body, rocket.Propulsion.Performance, at, angle);
        var turned = Quat.AxisAngle(line, angle / burns) * Orbit.Momentum;
        var burn = new PlaneManeuver(Body, at, motion => turned.Cross(motion.Up).Unit);
        return new CoastToBurn(rocket, burn, burns > 1 ? () => Turn(then) : then);
    }

    private Phase Lower(Func<Phase> then)
    {
        var periapsis = Orbit.At(Orbit.Epoch + Orbit.TimeToPeriapsis);
        return new CoastToBurn(rocket, new ApsisManeuver(Body, periapsis, bottomRadius), then);
    }

    /// <summary>The orbit where it next lies in a direction, with time to prepare for a burn of so many m/s.</summary>
    private Conic NextPass(Vec3 direction, double deltaV)
    {
        var wait = Orbit.TimeTo(direction);
        var isTooSoon = wait < rocket.LeadTime + rocket.Propulsion.Performance.IgnitionLead(deltaV);
        return Orbit.At(Orbit.Epoch + wait + (isTooSoon ? Orbit.Period : 0));
    }

    /// <param name="At">The orbit a quarter of a lap before the site.</param>
    /// <param name="Normal">Of the plane from there to the site.</param>
    private readonly record struct SitePass(Conic At, Vec3 Normal)
    {
        /// <summary>Radians between that plane and the orbit's.</summary>
        public double Turn => At.Momentum.AngleTo(Normal);
    }

    private sealed class SitePasses(Lander lander, double duration)
    {
        /// <summary>The best from a time on.</summary>
        public SitePass First(double earliest)
        {
            var orbit = lander.State.Orbit;
            var at = orbit.At(PassSelection.BurnTime(orbit, SiteAt, earliest, Math.PI / 2, duration, lander.LapCost));
            return new SitePass(at, at.Position.Cross(SiteAt(at.Epoch + duration)).Unit);
        }

        private Vec3 SiteAt(double ut) => lander.Terrain.Up(lander.Site!.Value, ut);
    }
}
