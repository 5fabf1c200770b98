using KspMcp.Core.Analysis;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>
/// How fast a rover may go. Every limit grows with the root of gravity, which is all that holds it to the ground.
/// </summary>
public sealed class SpeedLimits
{
    // Metres. At the root of this times gravity, it keeps half of its weight on its wheels over a crest of 60 m radius.
    private const double BumpRadius = 30;

    // m/s. Much faster, a rock that no terrain query shows would wreck a wheel.
    private const double Fastest = 15;

    // Radians. One that tips sooner than this goes more slowly, in proportion.
    private const double WideStance = 40 * Scalar.Degree;

    // The share of its speed that it gives up on the steepest slope.
    private const double SlopeSlowing = 0.5;

    // The share of what would tip it that a turn or a stop may take, and the least of gravity that they are allowed.
    private const double TippingShare = 0.35, LeastShare = 0.03;

    // The share of its tyres' adhesion that they may take.
    private const double AdhesionShare = 0.8;

    // The share of its weight that a crest on the route may take off its wheels.
    private const double CrestShare = 0.3;

    // Its motors must have this much of its weight to spare at its cruising speed; the search slows by this factor.
    private const double SpareDrive = 0.1, Slower = 0.9;

    // m/s below which that search does not go.
    private const double Slowest = 0.5;

    private readonly Drivetrain rover;

    /// <param name="asked">m/s that it is not to pass.</param>
    public SpeedLimits(Drivetrain rover, double? asked = null)
    {
        this.rover = rover;
        var speed = Math.Sqrt(BumpRadius * rover.Gravity) * Math.Min(1, rover.TippingSlope / WideStance);
        speed = Math.Min(speed, Math.Min(Fastest, asked ?? Fastest));
        while (speed > Slowest && Math.Abs(rover.DriveForce(speed)) < SpareDrive * rover.Weight) speed *= Slower;
        Cruise = speed;
    }

    /// <summary>m/s on level ground.</summary>
    public double Cruise { get; }

    /// <summary>m/s² with which it may turn or change speed on a slope.</summary>
    public double Acceleration(double slope)
    {
        var toTip = Math.Sin(rover.TippingSlope - slope) / Math.Cos(Math.Min(rover.TippingSlope, 1));
        return rover.Gravity * Scalar.Clamp(TippingShare * toTip, LeastShare, AdhesionShare * rover.Adhesion);
    }

    public double OnSlope(double slope) => Cruise * (1 - SlopeSlowing * Math.Min(1, slope / rover.SteepestSlope));

    /// <param name="curvature">Per metre, as is the next.</param>
    public double InTurn(double curvature, double slope) => Math.Sqrt(Acceleration(slope) / Math.Abs(curvature));

    public double OverCrest(double curvature) =>
        curvature > 0 ? Math.Sqrt(CrestShare * rover.Gravity / curvature) : double.PositiveInfinity;
}
