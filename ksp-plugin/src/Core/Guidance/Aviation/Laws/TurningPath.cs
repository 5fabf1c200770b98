using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>
/// A turn, a straight and a turn that end on a line, as in Dubins, "On Curves of Minimal Length", American Journal of
/// Mathematics 79, 1957. It lies in a plane: x along that line, and y to its right. A radius below 0 turns left.
/// </summary>
public sealed class TurningPath
{
    // Radians by which a turn may be overshot, and not be taken for most of a lap.
    private const double Overshoot = 5 * Scalar.Degree;

    private readonly Arc first, last;
    private readonly double straight;

    private TurningPath(Arc first, double straight, Arc last) =>
        (this.first, this.straight, this.last) = (first, straight, last);

    public double Length => first.Length + straight + last.Length;

    /// <summary>Null if the two circles leave no room for the straight.</summary>
    /// <param name="heading">Radians to the right of +x.</param>
    /// <param name="end">On the line, where it heads along +x.</param>
    /// <param name="laps">Whole turns that are added to the first.</param>
    public static TurningPath? Between(
        Vec3 start, double heading, double firstRadius, Vec3 end, double lastRadius, int laps = 0)
    {
        var firstCenter = start + RightOf(heading) * firstRadius;
        var lastCenter = end + RightOf(0) * lastRadius;
        var between = lastCenter - firstCenter;
        var offset = lastRadius - firstRadius;
        if (between.Length <= Math.Abs(offset)) return null;
        var course = Math.Atan2(between.Y, between.X) - Math.Asin(offset / between.Length);
        return new TurningPath(
            new Arc(firstCenter, firstRadius, heading, Sweep(heading, course, firstRadius) + laps * Scalar.Turn),
            Math.Sqrt(between.LengthSquared - offset * offset),
            new Arc(lastCenter, lastRadius, course, Sweep(course, 0, lastRadius)));
    }

    /// <summary>So many metres along it. Past its end it runs on along the line.</summary>
    public Vec3 At(double distance)
    {
        if (distance <= first.Length) return first.At(distance);
        var beyond = distance - first.Length;
        if (beyond <= straight) return first.At(first.Length) + Ahead(last.Heading) * beyond;
        var turned = Math.Min(beyond - straight, last.Length);
        return last.At(turned) + Vec3.UnitX * (beyond - straight - turned);
    }

    /// <summary>Metres of turning that are left from there.</summary>
    public double TurningAfter(double distance) =>
        Math.Max(0, first.Length - distance) + Scalar.Clamp(Length - distance, 0, last.Length);

    private static Vec3 Ahead(double heading) => new(Math.Cos(heading), Math.Sin(heading), 0);

    private static Vec3 RightOf(double heading) => Ahead(heading + Math.PI / 2);

    private static double Sweep(double from, double to, double radius) =>
        Math.Max(0, Scalar.Wrap((to - from) * Math.Sign(radius) + Overshoot, Scalar.Turn) - Overshoot);

    /// <param name="Heading">At its start.</param>
    private readonly record struct Arc(Vec3 Center, double Radius, double Heading, double Sweep)
    {
        public double Length => Math.Abs(Radius) * Sweep;

        public Vec3 At(double distance) => Center - RightOf(Heading + distance / Radius) * Radius;
    }
}
