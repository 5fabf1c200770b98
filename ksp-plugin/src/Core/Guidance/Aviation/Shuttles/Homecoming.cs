using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Shuttles;

/// <summary>
/// The way from an orbit to the top of a glide: a burn on a pass that it can glide from, <see cref="CoastToAir"/> and
/// <see cref="WingedEntry"/>. It is flown as a rocket until the air bites.
/// </summary>
/// <param name="target">The place that it is bound for.</param>
/// <param name="then">What follows the entry.</param>
public sealed class Homecoming(Rocket rocket, Arrival arrival, Vec3 target, Func<Phase> then)
{
    /// <summary>Radians of bank that it plans with, so that it can both stretch its way and cut it.</summary>
    public const double PlannedBank = 50 * Scalar.Degree;

    // Of the air's depth: the periapsis that it burns for.
    private const double PeriapsisShare = 0.15;

    // Metres beside its track that it counts on reaching, for each unit of its lift over its drag at that speed.
    private const double CrossRange = 90_000, EntryMach = 5;

    // Laps in which it looks for a pass, and the corrections of the burn's time on each.
    private const int MostLaps = 60, Corrections = 4;

    // Orbits from which it looks, and the metres by which each is above the last.
    private const int MostSearches = 4;
    private const double Raising = 3000;

    // Metres above the air of the orbit that it comes down to, from one that would make its entry too hot.
    private const double Clearance = 10_000;

    // Seconds that it leaves before a burn, besides those for its turn.
    private const double Notice = 120;

    private int searches;

    public Rocket Rocket => rocket;
    public Arrival Arrival => arrival;
    public Func<Phase> Then => then;

    public WayIn WayIn { get; } = new(
        arrival.Aircraft, target, arrival.Place is null ? Strip.Runway(rocket.Host.Universe, rocket.State.Body) : null);

    /// <summary>The air has taken over from the rocket's pilot.</summary>
    public bool IsOnWings { get; set; }

    /// <summary>The stage that leaves it without its tanks and boosters.</summary>
    public int GliderStage { get; } = StageWithoutTanks(rocket.Vessel.Describe(), rocket.State.Stage);

    private VesselState State => rocket.State;
    private Body Body => State.Body;

    public Phase Begin()
    {
        var isFalling = State.Orbit.Periapsis < Body.Radius + Body.Atmosphere!.Depth;
        if (isFalling) return new CoastToAir(this);
        var isHigh = State.Orbit.Apoapsis > Body.Radius + WireLimits.HighestGlideOrbit * Body.Atmosphere.Depth;
        return isHigh ? PlanFrom(Body.Radius + Body.Atmosphere.Depth + Clearance) : Plan();
    }

    /// <summary>For the craft as it will enter.</summary>
    public (EntryPredictor Predictor, AircraftShape Shape) Glider()
    {
        var shape = new AircraftShape(Separation.Remainder(rocket.Vessel.Describe(), State.Stage, GliderStage));
        return (new EntryPredictor(Body, shape, shape.Mass) { SteadyTorque = State.SteadyTorque.X }, shape);
    }

    /// <summary>Radians a second at which the air turns along an orbit's way.</summary>
    public double WindAlong(Vec3 position, Vec3 velocity) => Body.RotationRate * position.Cross(velocity).Unit.Z;

    private static int StageWithoutTanks(Craft craft, int stage)
    {
        var dropped = Separation.DropStages(craft, stage)
            .Where(each => each.Value >= 0 && (each.Key.Engine is not null || each.Key.Tanks.Count > 0));
        return dropped.Select(each => each.Value).Append(stage).Min();
    }

    private Phase Plan() => new PlanningPhase(rocket, "planning_entry", Search());

    private Phase PlanFrom(double radius) => OrbitChange.Circularize(rocket, Body, radius, Plan);

    private IEnumerable<Phase?> Search()
    {
        var (predictor, shape) = Glider();
        var (lift, drag, _) = shape.Polar.At(AircraftShape.MostAngle / 2, EntryMach);
        var reach = CrossRange * lift / drag;
        var orbit = State.Orbit;
        var rate = Scalar.Turn / orbit.Period - WindAlong(State.Position, State.Velocity);
        var ut = State.Ut + rocket.LeadTime + Notice;
        var earliest = ut;
        for (var lap = 0; lap < MostLaps; lap++, ut += Scalar.Turn / rate)
        {
            var aside = double.PositiveInfinity;
            for (var i = 0; i < Corrections && Miss(predictor, orbit.At(ut), ut) is { } miss; i++)
            {
                (ut, aside) = (ut + miss.Short / rate, miss.Aside);
                if (ut < earliest) ut += Scalar.Turn / rate;
                yield return null;
            }
            if (Math.Abs(aside) > reach) continue;
            var node = new Node(ut, -Braking(orbit.At(ut)), 0, 0);
            rocket.RequireDeltaV(node.DeltaV, "The burn for its entry");
            yield return new NodeBurn(rocket, node, BurnNames.For("deorbit"), () => new CoastToAir(this)).First;
        }
        // An orbit whose track repeats may never pass. One a little higher has another track.
        if (++searches < MostSearches) yield return PlanFrom((orbit.Periapsis + orbit.Apoapsis) / 2 + Raising);
        throw new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"No pass in {MostLaps} laps comes within the {reach / 1000:F0} km that it can glide aside."),
            "Fly to a low, round orbit first, with an inclination near the place's latitude.");
    }

    private double Braking(Conic at)
    {
        var (radius, periapsis) = (at.Position.Length, Body.Radius + PeriapsisShare * Body.Atmosphere!.Depth);
        return at.Velocity.Length - Math.Sqrt(2 * Body.Mu * periapsis / (radius * (radius + periapsis)));
    }

    /// <summary>After a burn at that time: radians short of the target, and metres beside it.</summary>
    private (double Short, double Aside)? Miss(EntryPredictor predictor, Conic at, double ut)
    {
        var velocity = at.Velocity - at.Velocity.Unit * Braking(at);
        var wind = WindAlong(at.Position, velocity);
        if (predictor.Fly(at.Position, velocity, wind, PlannedBank) is not { } end) return null;
        var normal = at.Position.Cross(velocity).Unit;
        var reached = Quat.AxisAngle(normal, end.Arc) * at.Position.Unit;
        var there = arrival.Aircraft.Terrain.Up(target, ut + end.Time);
        return (reached.AngleAbout(normal, there.Across(normal)), Math.Asin(there.Dot(normal)) * Body.Radius);
    }
}
