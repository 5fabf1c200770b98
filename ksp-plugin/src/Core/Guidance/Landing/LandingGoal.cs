using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing.Deorbit;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Guidance.Landing.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>
/// To come down on a body: under power with <c>landing</c>, or in a capsule with <c>reentry</c>. The phases are:
/// <list type="bullet">
/// <item>From an airless orbit: AirlessDeorbit, CoastToBraking, BrakingBurn, FinalDescent, Touchdown.</item>
/// <item>From an orbit above air: AtmosphericDeorbit, EntryCoast, perhaps EntryTrim, and then a fall.</item>
/// <item>A fall: FreeFall and RetroBurn by turns, FinalDescent, Touchdown. A capsule only falls.</item>
/// </list>
/// </summary>
/// <param name="Spot">Degrees; null for anywhere.</param>
public sealed record LandingGoal(Body Body, (double Latitude, double Longitude)? Spot, bool AllowsSplashdown)
    : RocketGoal
{
    // Changes of sphere through which a path is followed to find its air: out of a moon's, a planet's, and into one.
    private const int MostPatches = 3;

    // m/s that a landing through air must have if it has no parachutes. What it will take cannot be known beforehand.
    private const double SomeDeltaV = 1;

    private Lander? lander;

    /// <summary>Its path into the air was chosen for its heat, and is kept however many passes it takes.</summary>
    public bool IsAimed { get; init; }

    /// <summary>The spot was chosen for it, and any good ground near that will do.</summary>
    public bool IsSpotRough { get; init; }

    /// <summary>Metres: the periapsis of its deorbit burn into air, where that was chosen for its heat.</summary>
    public double? EntryAltitude { get; init; }

    public override bool Descends => true;

    public static LandingGoal Read(
        Profile profile, LandingPlace place, bool allowsSplashdown, IUniverse universe, VesselState state)
    {
        var spot = place.Spot();
        if (state.IsOnGround) throw Refusal("The vessel is on the ground already.", "Take off with profile orbit.");
        var body = profile == Profile.Reentry ? NextWithAir(universe, state) : state.Body;
        if (!body.HasSurface) throw Refusal($"{body.Name} has no surface to land on.", "Go to another body.");
        var mustBeDry = body.HasOcean && !allowsSplashdown;
        if (mustBeDry && spot is var (latitude, longitude) && universe.TerrainHeight(body, latitude, longitude) < 0)
            throw Refusal("That place is in the sea.", "Choose land, or give allow_splashdown: true.");
        return new LandingGoal(body, spot, allowsSplashdown);
    }

    public override Phase Begin(Rocket rocket)
    {
        lander = new Lander(rocket, this);
        var hasParachutes = lander.Layout.HasParachutes;
        if (Profile == Profile.Reentry && !hasParachutes)
            throw Refusal(
                "No unused parachute stays with the command part.", "Land under power, with profile landing.");
        CrewGuard.RequireKept(rocket.Propulsion.Craft, rocket.State.Stage, lander.Layout.Stage);
        var isFalling = IsFalling(rocket.State);
        if (isFalling && IsSpotRough) lander.Site = null;
        else if (isFalling && Spot is not null)
            throw Refusal(
                "A place can be chosen only from an orbit, and the vessel is on its way down.",
                "Leave out latitude and longitude.");

        if (Body.Atmosphere is not null)
        {
            if (!hasParachutes) RequireEngines(lander, SomeDeltaV);
            return isFalling ? new EntryCoast(lander) : AtmosphericDeorbit.Begin(lander);
        }
        var orbitalSpeed = Math.Sqrt(Body.Mu / (Body.Radius + Body.LowestOrbit));
        RequireEngines(lander, isFalling ? rocket.State.SurfaceVelocity.Length : orbitalSpeed);
        return isFalling ? new FreeFall(lander, new Fall(lander)) : AirlessDeorbit.Begin(lander);
    }

    public override bool IsUnderWay(VesselState state) => lander!.HasDeorbited;

    public override string Outcome(VesselState state) => LandingReport.Outcome(lander!, state);

    public override GoalStatus Report() => new() { Landing = LandingReport.Status(lander!) };

    private static Body NextWithAir(IUniverse universe, VesselState state)
    {
        var (body, orbit) = (state.Body, state.Orbit);
        for (var patch = 0; patch < MostPatches && !EntersAir(body, orbit); patch++)
        {
            if (PatchedConics.Ahead(universe.Bodies, body, orbit) is not { } next) break;
            (body, orbit) = next;
        }
        if (EntersAir(body, orbit)) return body;
        if (state.Body.Atmosphere is not null) return state.Body;
        throw Refusal(
            $"{state.Body.Name} has no air, and the vessel's path leads into none.",
            "Plan a return with ksp_flight_plan_maneuver, or use profile landing.");
    }

    private static bool EntersAir(Body body, Conic orbit)
    {
        if (body.Atmosphere is not { } air) return false;
        var top = body.Radius + air.Depth;
        var hasLeftForGood = !orbit.IsClosed && orbit.TimeToPeriapsis <= 0 && orbit.Position.Length >= top;
        return orbit.Periapsis < top && !hasLeftForGood;
    }

    private bool IsFalling(VesselState state)
    {
        if (state.Body != Body) return true;
        if (Body.Atmosphere is null) return state.Orbit.Periapsis < Body.Radius;
        return EntryTargeting.ComesDown(Body, state.Orbit) || (IsAimed && EntersAir(Body, state.Orbit));
    }

    private void RequireEngines(Lander lander, double deltaV)
    {
        lander.Rocket.RequireDeltaV(deltaV, "The landing");
        var twr = lander.BestAcceleration / Body.SurfaceGravity;
        if (twr <= 1)
            throw Refusal(
                Invariant($"Its engines cannot hold it up on {Body.Name}: the TWR never passes {twr:F2}."),
                "It needs more thrust.");
    }
}
