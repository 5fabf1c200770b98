using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>An orbit, to be reached from the ground or from another; or an arc from the ground.</summary>
/// <param name="Periapsis">From the body's centre, as the apoapsis is. Null for an arc.</param>
public sealed record OrbitGoal(Body Body, double? Periapsis, double Apoapsis, TargetPlane Plane, AirLoadLimits Limits)
    : RocketGoal
{
    // Metres between the air, or the highest peak, and the orbit that is taken when none is given.
    private const double DefaultClearance = 10_000;

    // Metres to which that orbit is rounded up.
    private const double DefaultRounding = 1000;

    public override Body Within => Body;

    private TargetOrbit? Orbit => Periapsis is { } periapsis ? new TargetOrbit(Body, periapsis, Apoapsis, Plane) : null;

    // A high orbit is reached from a low one, which costs no more.
    private double HighestInsertion => Body.Radius + 2 * (Body.LowestOrbit + DefaultClearance);

    /// <param name="allowsArc">The apsides may describe a suborbital arc.</param>
    public static OrbitGoal Read(OrbitTargets targets, Body body, bool allowsArc)
    {
        var lowest = OrbitLimits.LowestTarget(body);
        var apoapsis = targets.TargetApoapsis ?? DefaultApoapsis(body, targets.TargetPeriapsis);
        var periapsis = targets.TargetPeriapsis ?? apoapsis;
        RequirePossible(body, periapsis, apoapsis);

        // A periapsis of 0, or an apoapsis in the air, means an arc. Anything nearer an orbit is likelier a slip.
        var meansArc = targets.TargetPeriapsis is { } given ? given <= 0 : apoapsis < lowest;
        var isArc = allowsArc && meansArc;
        if (!isArc) RequireClear(body, periapsis);

        double? inclination = targets.Inclination is { } degrees ? Math.Abs(degrees) * Scalar.Degree : null;
        return new OrbitGoal(
            body,
            isArc ? null : body.Radius + periapsis,
            body.Radius + apoapsis,
            new TargetPlane(inclination, Southward: targets.Inclination < 0),
            new AirLoadLimits(targets.MaxQ, targets.MaxAngleOfAttack * Scalar.Degree));
    }

    public override Phase? Begin(Rocket rocket)
    {
        var state = rocket.State;
        var isInOrbit = state.Altitude > Body.LowestOrbit && state.Orbit.Periapsis > Body.Radius;
        if (!isInOrbit) return BeginClimb(rocket);
        if (Orbit is { } orbit) return new OrbitChange(rocket, orbit).Next();
        throw Refusal(
            "The vessel is in orbit already, so there is no climb to fly.",
            "Use profile orbit, with the apsides that you want.");
    }

    public override bool IsUnderWay(VesselState state) => state.Orbit.Periapsis < Body.Radius + Body.LowestOrbit;

    public override string Outcome(VesselState state)
    {
        var apoapsis = state.Orbit.Apoapsis - Body.Radius;
        if (Periapsis is null) return Invariant($"On a suborbital arc with its apoapsis at {apoapsis:F0} m.");
        var periapsis = state.Orbit.Periapsis - Body.Radius;
        var tilt = state.Orbit.Inclination / Scalar.Degree;
        return Invariant($"In a {periapsis:F0} by {apoapsis:F0} m orbit of {Body.Name}, inclined {tilt:F2} degrees.");
    }

    public override GoalStatus Report() => new()
    {
        OrbitGoal = new OrbitStatus
        {
            TargetApoapsis = Apoapsis - Body.Radius,
            TargetPeriapsis = Periapsis - Body.Radius,
            Inclination = Plane.Inclination * (Plane.Southward ? -1 : 1) / Scalar.Degree,
        },
    };

    public AscentCourse CourseFrom(in StateVector motion)
    {
        var radius = Periapsis is { } periapsis ? Math.Min(periapsis, HighestInsertion) : Apoapsis;
        var normal = motion.Up.Cross(motion.Heading(Plane.Inclination ?? 0, Plane.Southward));
        return new AscentCourse(Body, radius, Plane) { Orbit = Orbit, Limits = Limits, LaunchNormal = normal };
    }

    private Phase BeginClimb(Rocket rocket)
    {
        var limits = Limits with { IsAirThick = rocket.State.AirDensity > AirLoadLimits.ThickAir };
        var course = CourseFrom(rocket.Motion) with { Limits = limits };
        if (Body.Atmosphere is null) return new AirlessClimb(rocket, course);

        var planner = new AscentPlanner(AscentStart.Of(rocket), course);
        var isSlow = rocket.State.IsOnGround || rocket.State.SurfaceVelocity.Length < GravityTurnLaw.KickSpeed;
        return isSlow ? new VerticalRise(rocket, course, planner) : new GravityTurn(rocket, course, planner);
    }

    private static double DefaultApoapsis(Body body, double? periapsis)
    {
        if (periapsis is { } given && given >= OrbitLimits.LowestTarget(body)) return given;
        return Math.Ceiling((body.LowestOrbit + DefaultClearance) / DefaultRounding) * DefaultRounding;
    }

    private static void RequirePossible(Body body, double periapsis, double apoapsis)
    {
        if (periapsis > apoapsis)
            throw Refusal(
                Invariant($"target_periapsis ({periapsis:F0} m) is above target_apoapsis ({apoapsis:F0} m)."),
                "Swap them.");
        if (body.Radius + apoapsis >= body.SphereOfInfluence)
            throw Refusal(
                Invariant($"An apoapsis of {apoapsis:F0} m is outside {body.Name}'s sphere of influence."),
                Invariant($"Stay below {body.SphereOfInfluence - body.Radius:F0} m."));
    }

    private static void RequireClear(Body body, double periapsis)
    {
        var lowest = OrbitLimits.LowestTarget(body);
        if (periapsis >= lowest) return;
        var obstacle = body.Atmosphere is null ? "terrain" : "air";
        throw Refusal(
            Invariant($"An orbit at {periapsis:F0} m would not clear {body.Name}'s {obstacle}."),
            Invariant($"Altitudes are in metres: give at least {lowest:F0}. ")
                + "For a suborbital arc, use profile ascent with target_periapsis 0.");
    }
}
