using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>The last straight down to a strip, on a slope that clears the ground before it.</summary>
/// <param name="Gradient">Of its glide slope.</param>
/// <param name="Speed">m/s at the threshold, as it seemed when the plan was made.</param>
public sealed record ApproachPlan(Strip Strip, double Gradient, double Speed)
{
    // The usual glide slope of 3.5°, and the steepest that it takes to clear high ground.
    private const double UsualGradient = 0.061, MostGradient = 0.14;

    // A glider ends its dive on a slope of 2°, where it slows down.
    private const double GlidersGradient = 0.035;

    // Metres past the threshold at which the slope meets the runway, and open ground.
    private const double RunwayAim = 150, GroundAim = 50;

    // Seconds of the straight, and the bounds of its length in metres.
    private const double StraightTime = 70, ShortestStraight = 3000, LongestStraight = 8000;

    // Heights that are read under the slope; and its clearance, as a share of the distance and at most in metres.
    private const int Samples = 20;
    private const double ClearanceShare = 0.025, MostClearance = 60;

    // Times the straight for which they are read, since it is joined further out.
    private const double Overlook = 1.5;

    // Metres of flying that are worth a slope which is steeper by 0.01.
    private const double SteepnessCost = 3000 / 0.01;

    /// <summary>Metres past the strip's start.</summary>
    public double Aim => Strip.IsRunway ? RunwayAim : GroundAim;

    /// <summary>Metres before the aim from which it should be on the line and the slope.</summary>
    public double Straight => Scalar.Clamp(StraightTime * Speed, ShortestStraight, LongestStraight);

    /// <summary>To whichever end is nearer and clearer; null if high ground blocks both.</summary>
    public static ApproachPlan? To(Strip strip, Aircraft aircraft) =>
        BothWays(strip, aircraft).OrderBy(plan => plan.Cost(aircraft)).FirstOrDefault();

    /// <summary>Those that high ground does not block.</summary>
    public static List<ApproachPlan> BothWays(Strip strip, Aircraft aircraft)
    {
        var farEnd = strip.IsRunway ? strip.Elevation : aircraft.Terrain.Radius(strip.End) - strip.Body.Radius;
        var speed = aircraft.Envelope.Gliding.ApproachSpeed(strip.Elevation);
        var gradient = aircraft.IsPowered ? UsualGradient : GlidersGradient;
        return new[] { strip, strip.Reversed(farEnd) }
            .Select(way => Cleared(new ApproachPlan(way, gradient, speed), aircraft))
            .Where(plan => plan.Gradient <= MostGradient)
            .ToList();
    }

    /// <summary>The place on the line so many metres before the aim.</summary>
    public Vec3 PlaceBefore(double distance) => Strip.PlaceAt(Aim - distance);

    /// <summary>Of the slope, so many metres before the aim.</summary>
    public double AltitudeBefore(double distance) => Strip.Elevation + Gradient * distance;

    /// <summary>Metres before the aim.</summary>
    public double DistanceOf(VesselState state) => Aim - Strip.Locate(state).Along;

    private static ApproachPlan Cleared(ApproachPlan plan, Aircraft aircraft)
    {
        var gradient = plan.Gradient;
        for (var i = 1; i <= Samples; i++)
        {
            var distance = plan.Aim + plan.Straight * Math.Pow((double)i / Samples, 2) * Overlook;
            var ground = aircraft.Terrain.Radius(plan.PlaceBefore(distance)) - plan.Strip.Body.Radius;
            var clearance = Math.Min(MostClearance, ClearanceShare * distance);
            gradient = Math.Max(gradient, (ground + clearance - plan.Strip.Elevation) / distance);
        }
        return plan with { Gradient = gradient };
    }

    private double Cost(Aircraft aircraft) => aircraft.WayTo(PlaceBefore(Straight)).Distance + SteepnessCost * Gradient;
}
