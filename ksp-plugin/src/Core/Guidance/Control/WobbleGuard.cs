using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// Keeps attitude control from feeding a bending mode, by gain stabilisation with adaptive notches. It watches the part
/// of the measured rate that the stick does not explain. When that oscillates, it takes the frequency out of the
/// command, and lowers the gains to suit.
/// </summary>
public sealed class WobbleGuard
{
    // Hz. A gimbal can break a stack that is estimated to be slower than this before one cycle has been timed.
    private const double GuardedFromTheStart = 2;

    // The share of the estimate below which a swing is not bending, but the whole vessel's, as of a capsule in the air.
    // Wings swing an aircraft faster than that.
    private const double SoftestShare = 0.25, SoftestOnWings = 0.35;

    // Hz. With its rate any later, an aircraft's controls would feed a swing that the air does not damp.
    private const double LowestRollOffOnWings = 1.2;

    // Hz above which a swing is bending, whatever the estimate.
    private const double SurelyBending = 2;

    // Per second: how fast the unexplained rate forgets, so that a steady torque does not make it drift.
    private const double Leak = 1;

    // A swing of the rate counts once it is worth this many seconds of full stick, which moves the stick by a tenth.
    private const double NoticedStickTime = 0.02;

    // rad/s from a peak to a trough: less is noise, and more counts however strong the controls are.
    private const double LeastSwing = 0.0005, SureSwing = 0.01;

    // Seconds of added delay at which the gains are halved.
    private const double HalvingLag = 0.3;

    // Hz below which the gains fall with the frequency. A push at the tail first turns the nose the wrong way, and no
    // filter lets a loop be faster than that.
    private const double FullGainFrequency = 3.5;

    // Per second. A fast mode can hide a slow one, so the rate is also watched through a low-pass with this corner.
    private const double SlowCorner = 3;

    private readonly OscillationDetector[] fast = [new(), new(), new()], slow = [new(), new(), new()];
    private readonly BendingFilter command, expected = new(), measured = new();
    private readonly double softestShare;
    private Vec3 unexplainedRate, smoothedRate;

    /// <param name="estimate">Hz at which the vessel should bend, by its parts; infinite if it cannot.</param>
    public WobbleGuard(double estimate, bool isOnWings = false)
    {
        command = isOnWings ? new BendingFilter(LowestRollOffOnWings) : new BendingFilter();
        softestShare = isOnWings ? SoftestOnWings : SoftestShare;
        Estimate = estimate;
        if (estimate < GuardedFromTheStart) Tune(new Sighting(estimate, IsDriven: false));
    }

    /// <summary>Hz at which the vessel should bend now.</summary>
    public double Estimate { get; private set; }

    /// <summary>Hz of the last oscillation that it saw; null if there has been none.</summary>
    public double? Frequency { get; private set; }

    /// <summary>Seconds by which it delays the command.</summary>
    public double Lag => command.Lag;

    /// <summary>The share of the usual gains that is safe.</summary>
    public double Gain => Math.Min(HalvingLag / (HalvingLag + Lag), command.LowestNotch / FullGainFrequency);

    private BendingFilter[] Filters => [command, expected, measured];

    /// <summary>Moves the notches with a new estimate, in Hz: a stack swings faster as it burns its fuel.</summary>
    public void Follow(double newEstimate)
    {
        if (!Scalar.IsFinite(newEstimate)) return;
        foreach (var filter in Filters) filter.Shift(newEstimate / Estimate);
        Estimate = newEstimate;
    }

    /// <param name="residual">rad/s² of measured acceleration beyond what was expected.</param>
    public void Watch(in RotationState vessel, Vec3 residual)
    {
        var step = vessel.StepLength;
        unexplainedRate += (residual - unexplainedRate * Leak) * step;
        smoothedRate += (unexplainedRate - smoothedRate) * (SlowCorner * step);
        for (var axis = 0; axis < fast.Length; axis++)
        {
            var leastSwing = Scalar.Clamp(vessel.Authority[axis] * NoticedStickTime, LeastSwing, SureSwing);
            Heed(fast[axis].Step(unexplainedRate[axis], leastSwing, step));
            Heed(slow[axis].Step(smoothedRate[axis], leastSwing, step));
        }
    }

    public Vec3 Filter(Vec3 acceleration, double step) => command.Step(acceleration, step);

    /// <param name="urgent">What cannot wait for the low-pass, and goes through the notches alone.</param>
    public Vec3 Filter(Vec3 acceleration, Vec3 urgent, double step) =>
        command.Notch(command.Smooth(acceleration, step) + urgent, step);

    /// <summary>Takes the same frequencies out of both, so that they can still be compared.</summary>
    public Response Filter(in Response response, double step) =>
        new(expected.Step(response.Expected, step), measured.Step(response.Measured, step));

    private void Heed(Sighting? seen)
    {
        if (seen is not { } swing || swing.Frequency < Math.Min(softestShare * Estimate, SurelyBending)) return;
        Frequency = swing.Frequency;
        Tune(swing);
    }

    private void Tune(in Sighting swing)
    {
        foreach (var filter in Filters) filter.Tune(swing);
    }
}
