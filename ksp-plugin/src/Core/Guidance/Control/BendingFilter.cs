using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// A notch for each of the slowest bending modes, and a low-pass for the rest. Until it is tuned, it passes everything.
/// </summary>
/// <param name="lowestRollOff">Hz below which its low-pass is never tightened.</param>
public sealed class BendingFilter(double lowestRollOff = BendingFilter.LowestRollOff)
{
    private const int MostNotches = 3;

    // The factor within which a frequency is that of a known mode. A beam's second mode is 2.8 times its first.
    private const double SameMode = 1.6;

    // Hz above which the low-pass is enough without a notch.
    private const double FastestNotch = 12;

    // The low-pass starts at this many times the first frequency, so that it adds little delay for a stiff vessel.
    private const double FirstRollOff = 2.5;

    // A strong wheel in a light pod shakes it beside any notch. So each further sighting of a driven swing
    // lowers the corner by this factor, down to these Hz.
    private const double Tightening = 0.92, LowestRollOff = 0.35;

    // Feedback pulls a driven swing off its mode's frequency, so a notch goes only this share of the way after one.
    private const double DrivenPull = 0.2;

    // The slowest first. It is the last to be given up.
    private readonly List<StateVariableFilter> notches = [];
    private StateVariableFilter? lowPass;

    /// <summary>Seconds by which it delays a slow signal.</summary>
    public double Lag { get; private set; }

    /// <summary>Hz; infinite with no notch.</summary>
    public double LowestNotch => notches.Count > 0 ? notches[0].Frequency : double.PositiveInfinity;

    /// <summary>Keeps a swing out. A notch that is near its frequency is moved, and otherwise one is added.</summary>
    public void Tune(in Sighting swing)
    {
        if (lowPass is null) lowPass = new StateVariableFilter(Math.Min(FirstRollOff * swing.Frequency, FastestNotch));
        else if (swing.IsDriven) lowPass.Frequency = Math.Max(lowestRollOff, lowPass.Frequency * Tightening);
        if (swing.Frequency < FastestNotch) PlaceNotch(swing.Frequency, pull: swing.IsDriven ? DrivenPull : 1);
        SumLags();
    }

    /// <summary>Multiplies the frequency of each notch.</summary>
    public void Shift(double factor)
    {
        foreach (var notch in notches) notch.Frequency *= factor;
        SumLags();
    }

    public Vec3 Step(Vec3 input, double step) => Smooth(Notch(input, step), step);

    /// <summary>The notches alone.</summary>
    public Vec3 Notch(Vec3 input, double step)
    {
        foreach (var notch in notches) input = notch.Step(input, step).Notch;
        return input;
    }

    /// <summary>The low-pass alone.</summary>
    public Vec3 Smooth(Vec3 input, double step) => lowPass?.Step(input, step).LowPass ?? input;

    private void PlaceNotch(double frequency, double pull)
    {
        bool IsNear(StateVariableFilter each) => Math.Abs(Math.Log(each.Frequency / frequency)) < Math.Log(SameMode);
        var notch = notches.Find(IsNear) ?? new StateVariableFilter(frequency);
        notches.RemoveAll(IsNear);
        notch.Frequency = Scalar.Lerp(notch.Frequency, frequency, pull);
        notches.Insert(notches.Count(each => each.Frequency < frequency), notch);
        if (notches.Count > MostNotches) notches.RemoveAt(MostNotches);
    }

    private void SumLags() => Lag = notches.Sum(notch => notch.Lag) + (lowPass?.Lag ?? 0);
}
