using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>
/// Measures how an aircraft answers about one axis, where that differs from the model: how strong its controls are, and
/// how far ahead the air really acts. It is recursive least squares, written as a Kalman filter on those two, in a band
/// above slow disturbances and below bending. See Morelli and Klein, Aircraft System Identification, chapter 5.
/// </summary>
public sealed class ResponseEstimator
{
    // The doubt that it starts with, and the bounds of its belief. The shift is a share of the craft's length.
    private const double StrengthDoubt = 0.35, LeastStrength = 0.4, MostStrength = 2.5;
    private const double FirstShiftDoubt = 0.03, MostShift = 0.12;

    // How far each may wander in a second, as with the Mach number.
    private const double StrengthDrift = 0.008, ShiftDrift = 0.001;

    // Per second: the corners of the band, each of second order, and the bandwidth of what is left unexplained.
    private const double HighCorner = 8, LowCorner = 1, ObserverBandwidth = 2.5;

    // The error of a measurement: rad/s², a share of what the controls gave, and the seconds for which it lasts.
    private const double LeastError = 0.01, ErrorShare = 0.2, ErrorTime = 0.3;

    // The share of what the controls give to trim that is error too: the model is renewed in steps.
    private const double TrimShare = 0.03;

    // Each holds what was measured, what the controls should have given, and what a shift of one length would.
    private Vec3 smooth, smoother, level, trend, slow;
    private bool hasSignals;

    private double strengthVariance = StrengthDoubt * StrengthDoubt;
    private double shiftVariance = FirstShiftDoubt * FirstShiftDoubt;
    private double covariance;

    /// <summary>Of the controls, over the model's.</summary>
    public double Strength { get; private set; } = 1;

    /// <summary>The share of the craft's length by which the air acts ahead of where the model has it.</summary>
    public double Shift { get; private set; }

    public double ShiftDoubt => Math.Sqrt(shiftVariance);

    /// <summary>rad/s² that neither explains: thrust off centre, the ground, or a lopsided wing.</summary>
    public double Unexplained => Residual(slow);

    /// <summary>The same in the last step alone.</summary>
    public double LastResidual { get; private set; }

    /// <param name="measured">rad/s², less what the model expects of the air.</param>
    /// <param name="controls">rad/s² that the model expects of the controls.</param>
    /// <param name="shifted">rad/s² that the air would add, if it acted a whole length ahead.</param>
    /// <param name="mayLearn">Nothing but the air and its engines acts on the craft.</param>
    public void Update(double measured, double controls, double shifted, double step, bool mayLearn)
    {
        var signals = new Vec3(measured, controls, shifted);
        LastResidual = Residual(signals);
        slow += (signals - slow) * Math.Min(1, ObserverBandwidth * step);
        if (!hasSignals || !mayLearn) (smooth, smoother, level, trend) = (slow, slow, slow, Vec3.Zero);
        hasSignals = true;
        if (!mayLearn) return;

        smooth += (signals - smooth) * Math.Min(1, HighCorner * step);
        smoother += (smooth - smoother) * Math.Min(1, HighCorner * step);
        level += (smoother - level) * (LowCorner * step);
        trend += (smoother - level - trend) * (LowCorner * step);
        Learn(smoother - level - trend, step);
    }

    /// <summary>Forgets the signals, and keeps what they have shown.</summary>
    public void Interrupt()
    {
        slow = Vec3.Zero;
        hasSignals = false;
        LastResidual = 0;
    }

    private double Residual(Vec3 signals) => signals.X - Strength * signals.Y - Shift * signals.Z;

    private void Learn(Vec3 band, double step)
    {
        if (strengthVariance < StrengthDoubt * StrengthDoubt) strengthVariance += StrengthDrift * StrengthDrift * step;
        if (ShiftDoubt < FirstShiftDoubt) shiftVariance += ShiftDrift * ShiftDrift * step;

        var error = Scalar.Hypot(LeastError + TrimShare * Math.Abs(level.Y), ErrorShare * band.Y);
        var ofStrength = strengthVariance * band.Y + covariance * band.Z;
        var ofShift = covariance * band.Y + shiftVariance * band.Z;
        var spread = band.Y * ofStrength + band.Z * ofShift + error * error * ErrorTime / step;
        var surprise = Residual(band) / spread;
        Strength = Scalar.Clamp(Strength + ofStrength * surprise, LeastStrength, MostStrength);
        Shift = Scalar.Clamp(Shift + ofShift * surprise, -MostShift, MostShift);
        strengthVariance -= ofStrength * ofStrength / spread;
        shiftVariance -= ofShift * ofShift / spread;
        covariance -= ofStrength * ofShift / spread;
    }
}
