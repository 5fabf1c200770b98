using KspMcp.Core.Maths;

namespace KspMcp.Core.Orbits;

/// <summary>Follows a coasting vessel from one sphere of influence to the next.</summary>
public static class PatchedConics
{
    // Seconds within which a boundary is found: one physics step.
    private const double Precision = 0.02;

    // The share of its radius that a vessel may travel in one step of a search, so that gravity changes little.
    private const double LongestStride = 0.3;

    // So that no frame waits long. A search that runs out reports the time that it reached.
    private const int MostSteps = 1500;

    // More changes of sphere than a coast between two burns has.
    private const int MostPatches = 8;

    // Seconds that stand for the whole of an open orbit: some hundred of Kerbin's years.
    private const double Horizon = 1e9;

    /// <summary>
    /// The first change of sphere before a time; null if there is none. The body is unchanged where the search
    /// gave out.
    /// </summary>
    public static (Body Body, Conic State)? NextChange(IReadOnlyList<Body> bodies, Body body, Conic orbit, double until)
    {
        var escapesAt = body.Parent is null
            ? double.PositiveInfinity
            : orbit.Epoch + orbit.TimeToRadius(body.SphereOfInfluence, rising: true);
        var moons = bodies.Where(moon => moon.Parent == body && CanMeet(orbit, moon)).ToList();
        if (NextEncounter(moons, body, orbit, Math.Min(until, escapesAt)) is { } encounter) return encounter;
        if (escapesAt > until) return null;

        var edge = orbit.At(escapesAt);
        var carrier = body.Orbit!.Value.At(escapesAt);
        var position = edge.Position + carrier.Position;
        var velocity = edge.Velocity + carrier.Velocity;
        return (body.Parent!, new Conic(carrier.Mu, position, velocity, escapesAt));
    }

    /// <summary>Where a coast has led by a time.</summary>
    public static (Body Body, Conic State) At(IReadOnlyList<Body> bodies, Body body, Conic orbit, double ut)
    {
        for (var patch = 0; patch < MostPatches && ut > orbit.Epoch; patch++)
        {
            if (NextChange(bodies, body, orbit, ut) is not { } next) break;
            (body, orbit) = next;
        }
        return (body, orbit.At(ut));
    }

    /// <summary>Where and when a coast first sinks to a floor, before a time; null if it does not.</summary>
    /// <param name="floor">A radius, for each body.</param>
    public static (Body Body, double Ut)? FirstDescent(
        IReadOnlyList<Body> bodies, Body body, Conic orbit, double until, Func<Body, double> floor)
    {
        for (var patch = 0; patch < MostPatches; patch++)
        {
            var down = orbit.Epoch + orbit.TimeToRadius(floor(body), rising: false);
            if (NextChange(bodies, body, orbit, Math.Min(down, until)) is not { } next)
                return down < until ? (body, down) : null;
            (body, orbit) = next;
        }
        return null;
    }

    /// <summary>
    /// The next change within one lap of a closed orbit, or on the way out of an open one, unless the ground comes
    /// first.
    /// </summary>
    public static (Body Body, Conic State)? Ahead(IReadOnlyList<Body> bodies, Body body, Conic orbit)
    {
        var toImpact = orbit.TimeToRadius(body.Radius, rising: false);
        var span = Math.Min(Math.Min(orbit.Period, Horizon), toImpact);
        var next = NextChange(bodies, body, orbit, orbit.Epoch + span);
        return next?.Body == body ? null : next;
    }

    /// <summary>Metres from the centre within which an orbit neither leaves a body nor meets a moon.</summary>
    public static double ClearRadius(IReadOnlyList<Body> bodies, Body body) => bodies
        .Where(each => each.Parent == body)
        .Select(moon => moon.Orbit!.Value.Periapsis - moon.SphereOfInfluence)
        .Append(body.SphereOfInfluence)
        .Min();

    /// <summary>From a body's centre.</summary>
    public static Vec3 SunPosition(Body body, double ut) =>
        body.Parent is { } parent ? SunPosition(parent, ut) - body.Orbit!.Value.At(ut).Position : Vec3.Zero;

    /// <summary>Whether an orbit reaches the band of radii that a moon's sphere sweeps.</summary>
    private static bool CanMeet(Conic orbit, Body moon) => moon.Orbit is { } path
        && orbit.Apoapsis > path.Periapsis - moon.SphereOfInfluence
        && orbit.Periapsis < path.Apoapsis + moon.SphereOfInfluence;

    /// <summary>By conservative advancement: each step is too short for any moon's sphere to be entered.</summary>
    private static (Body Body, Conic State)? NextEncounter(List<Body> moons, Body body, Conic orbit, double until)
    {
        var ut = orbit.Epoch;
        for (var steps = 0; moons.Count > 0 && ut < until; steps++)
        {
            var vessel = orbit.At(ut);
            if (steps == MostSteps) return (body, vessel);
            var radius = vessel.Position.Length;
            var step = LongestStride * radius / vessel.Velocity.Length;
            foreach (var moon in moons)
            {
                var there = moon.Orbit!.Value.At(ut);
                var offset = vessel.Position - there.Position;
                var velocity = vessel.Velocity - there.Velocity;
                var gap = offset.Length - moon.SphereOfInfluence;
                if (gap <= 0 && offset.Dot(velocity) < 0) return (moon, new Conic(moon.Mu, offset, velocity, ut));

                // The soonest that the gap could close, were the two pulled straight at each other. The vessel's
                // gravity counts double, since it may fall during the step.
                var pull = 2 * body.Mu / (radius * radius) + body.Mu / there.Position.LengthSquared;
                var speedAtEdge = Math.Sqrt(velocity.LengthSquared + 2 * pull * Math.Abs(gap));
                step = Math.Min(step, (speedAtEdge - velocity.Length) / pull);
            }
            ut += Math.Max(step, Precision);
        }
        return null;
    }
}
