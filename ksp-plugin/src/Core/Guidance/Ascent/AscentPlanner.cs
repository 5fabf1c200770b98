using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>
/// Finds the cheapest climb for a vessel by a grid search over its shape, and then narrows the kick by halves. If
/// drag would outweigh the vessel, it is past Goddard's best speed, and lower limits on dynamic pressure are tried too.
/// It predicts one climb on each physics step, so that no frame pays for all, and is done within seconds.
/// </summary>
public sealed class AscentPlanner
{
    // Kicks run from a nudge, for a rocket that barely lifts, to most of the way over, for one in thin air.
    private const double LeastKick = 0.25 * Scalar.Degree;
    private const double KickRatio = 1.5;
    private const int Kicks = 15;

    // Each halves the spacing of the kicks about the best, which leaves it within 3%.
    private const int Refinements = 4;

    // Each limit on dynamic pressure is this share of the peak before it, and must save this share of the cost.
    private const double PressureRatio = 0.7, WorthThrottling = 0.003;
    private const int Pressures = 3;

    // A climb whose cost is this many times its Δv, for its heat, is worth throttling whatever its drag.
    private const double TooHot = 1.05;

    // kg/m³. In thick air it is slow for so long that the least kick would turn it over. So it rises straight to
    // where the air has thinned to one of these.
    private static readonly double[] KickDensities = [2, 1, 0.5];

    // Pa that a climb through such air keeps under. With more, a degree of attack is past what a gimbal can hold.
    private const double MostPressure = 80_000;

    // Levels of the air that are tried for those.
    private const int Levels = 200;

    private static readonly double[] Handovers = [0.1, 0.4, 0.8];

    private readonly AscentStart start;
    private readonly AscentCourse course;
    private readonly IEnumerator<AscentPlan> search;

    public AscentPlanner(AscentStart start, AscentCourse course)
    {
        this.start = start;
        this.course = course;
        Best = Predict(Steepest, ClearsAir);
        search = Search().GetEnumerator();
    }

    /// <summary>The best so far.</summary>
    public AscentPlan Best { get; private set; }

    public bool IsDone { get; private set; }

    private bool ClearsAir => course.Radius > course.Body.Radius + course.Body.LowestOrbit;

    private bool IsAirThick => course.Limits.IsAirThick;

    private AscentShape Steepest =>
        new(LeastKick, Handovers[0], IsAirThick ? MostPressure : null, KickAltitudes().Last());

    private bool IsTooFast => Best.PeakDrag > course.Body.SurfaceGravity || Best.Cost > TooHot * Best.DeltaV;

    public void Step()
    {
        if (IsDone) return;
        if (search.MoveNext()) Best = search.Current;
        else IsDone = true;
    }

    /// <summary>Yields the best so far after each prediction.</summary>
    private IEnumerable<AscentPlan> Search()
    {
        if (!ClearsAir || start.Performance.Schedule.IsEmpty) yield break;
        // Less drag to come makes for a flatter, faster climb, which a rocket with no gimbal may not hold.
        while ((start.CanVector || IsAirThick) && start.Drag.MeasureNext()) yield return Best;
        yield return Predict(Steepest, toOrbit: true);
        foreach (var plan in Gridded(Best, Handovers)) yield return plan;
        foreach (var plan in Narrowed(Best, firstHalving: 1)) yield return plan;
        foreach (var plan in Throttled()) yield return plan;
        // An arc leans over for a later burn into orbit only if there is fuel for one.
        if (course.Orbit is null && !Best.FuelLasts) yield return Predict(Steepest, toOrbit: false);
    }

    /// <summary>Yields the best of a plan's variants so far, with each kick and each of those handovers.</summary>
    private IEnumerable<AscentPlan> Gridded(AscentPlan best, double[] handovers)
    {
        var maxQ = best.Shape.MaxQ;
        var shapes =
            from altitude in KickAltitudes()
            from handover in handovers
            from i in Enumerable.Range(0, Kicks)
            select new AscentShape(LeastKick * Math.Pow(KickRatio, i), handover, maxQ, altitude);
        foreach (var shape in shapes) yield return best = Cheaper(best, shape);
    }

    private IEnumerable<double> KickAltitudes()
    {
        if (!IsAirThick) return [0];
        var air = course.Body.Atmosphere!;
        var levels = Enumerable.Range(0, Levels + 1).Select(level => air.Depth * level / Levels);
        double Thinned(double density) => levels.FirstOrDefault(altitude => air.Density(altitude) <= density);
        return KickDensities.Select(Thinned);
    }

    /// <summary>Yields the best of a plan's variants so far, with kicks ever nearer to that.</summary>
    private IEnumerable<AscentPlan> Narrowed(AscentPlan best, int firstHalving)
    {
        for (var i = firstHalving; i <= Refinements; i++)
        {
            var around = best.Shape;
            var ratio = Math.Pow(KickRatio, 1.0 / (1 << i));
            yield return best = Cheaper(best, around with { Kick = around.Kick / ratio });
            yield return best = Cheaper(best, around with { Kick = around.Kick * ratio });
        }
    }

    private IEnumerable<AscentPlan> Throttled()
    {
        for (var i = 0; i < Pressures && IsTooFast; i++)
        {
            var throttled = Predict(Best.Shape with { MaxQ = PressureRatio * Best.PeakPressure }, toOrbit: true);
            yield return Best;
            // A slower climb through thick air has a shape quite unlike a fast one's.
            foreach (var plan in IsAirThick ? Gridded(throttled, [Best.Shape.Handover]) : [])
            {
                throttled = plan;
                yield return Best;
            }
            foreach (var plan in Narrowed(throttled, firstHalving: 0))
            {
                throttled = plan;
                yield return Best;
            }
            if (!(throttled.Cost < (1 - WorthThrottling) * Best.Cost)) yield break;
            yield return throttled;
        }
    }

    private AscentPlan Cheaper(AscentPlan best, AscentShape shape)
    {
        var plan = Predict(shape, toOrbit: true);
        return plan.Cost < best.Cost ? plan : best;
    }

    private AscentPlan Predict(AscentShape shape, bool toOrbit) =>
        new AscentPrediction(start, course, shape, toOrbit).Run();
}
