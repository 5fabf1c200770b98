using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>
/// Refuses a node that the vessel would not live to reach, and one that is safe as an impulse, where the long burn that
/// it stands for is not.
/// </summary>
public static class NodeSafety
{
    // The share of the air's depth above which a pass at orbital speed is taken to be safe.
    private const double SafeShareOfAir = 0.7;

    // The same, of the highest peak.
    private const double SafeShareOfPeak = 0.5;

    // Metres by which a periapsis may end lower than planned without that being the burn's fault.
    private const double PeriapsisSlack = 2000;

    /// <exception cref="GuidanceFailure">The coast or the burn would take it into air or ground.</exception>
    public static void Require(Rocket rocket, Node node)
    {
        RequireClearCoast(rocket, node);
        var state = rocket.State;
        var (body, at) = PatchedConics.At(rocket.Host.Universe.Bodies, state.Body, state.Orbit, node.Ut);
        var impulse = node.Impulse(at);
        var planned = at.After(impulse);
        var safeRadius = body.Radius + body.LowestOrbit;
        // A node that leads down is meant to.
        if (node.DeltaV == 0 || planned.Periapsis < safeRadius) return;

        var performance = rocket.Propulsion.Performance;
        var ignitionUt = Math.Max(state.Ut, node.Ut - performance.IgnitionLead(node.DeltaV));
        var burn = FiniteBurn.Predict(at, impulse, ignitionUt, performance);
        var dives = at.Periapsis > safeRadius && burn.LowestRadius < LowestPass(body);
        var isAcrossPath = !EnergyCutoff.IsAlongPath(impulse, planned);
        var endsTooLow = burn.After.Periapsis < Math.Min(safeRadius, planned.Periapsis - PeriapsisSlack);
        if (dives || (isAcrossPath && endsTooLow)) throw Sinks(body, performance.TimeFor(node.DeltaV), isAcrossPath);
    }

    /// <exception cref="GuidanceFailure">The coast would take it into air or ground.</exception>
    public static void RequireClearCoast(Rocket rocket, Node node)
    {
        var state = rocket.State;
        // Air that it is in already is no surprise.
        bool HasAirAhead(Body body) => body.Atmosphere is not null && !(body == state.Body && state.AirDensity > 0);
        double Floor(Body body) => body.Radius + (HasAirAhead(body) ? body.Atmosphere!.Depth : 0);

        var descent = PatchedConics.FirstDescent(rocket.Host.Universe.Bodies, state.Body, state.Orbit, node.Ut, Floor);
        if (descent is not var (met, ut)) return;
        var hazard = HasAirAhead(met) ? "air" : "ground";
        throw new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"The vessel meets {met.Name}'s {hazard} in {ut - state.Ut:F0} s, before the node."),
            "Burn earlier, or raise the periapsis first.");
    }

    private static double LowestPass(Body body) =>
        body.Radius + (body.Atmosphere is null ? SafeShareOfPeak : SafeShareOfAir) * body.LowestOrbit;

    private static GuidanceFailure Sinks(Body body, double duration, bool isAcrossPath)
    {
        var hazard = body.Atmosphere is null ? "ground" : "air";
        var hint = isAcrossPath
            ? "Turn the plane with orbit and an inclination, which splits the burn."
            : "Start from a higher orbit, or give it more thrust.";
        return new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"The burn would last {duration:F0} s, and take the vessel down into {body.Name}'s {hazard}."),
            hint);
    }
}
