using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>
/// The final descent's velocity profile: a steady deceleration, v² = v₀² + 2 a h, down to the speed of contact v₀,
/// which it holds for the last second.
/// </summary>
/// <param name="Deceleration">m/s².</param>
/// <param name="ContactSpeed">m/s.</param>
public readonly record struct SinkProfile(double Deceleration, double ContactSpeed)
{
    /// <summary>m/s at contact, for a g of 1 m/s² or more.</summary>
    public const double UsualContact = 1.1;

    // m/s. In a weaker g it touches more slowly, down to this, so that it does not bounce.
    private const double SlowestContact = 0.4;

    // The share of the thrust beyond a hover that is planned on. The rest mends errors, and leans.
    private const double PlannedShare = 0.5;

    // In local g: the least deceleration, so that a weak lander still comes down, and the most, which leaves time.
    private const double LeastDeceleration = 0.05, MostDeceleration = 0.7;

    private const double SteadySeconds = 1;

    // On a slope one foot touches early, which a hard stop makes a hard touch. So for each m/s² past the first it is
    // slow so many metres sooner.
    private const double GentleDeceleration = 2, EarlyTouch = 0.2;

    /// <summary>Metres up at which it has slowed to the speed of contact.</summary>
    public double SteadyHeight =>
        ContactSpeed * SteadySeconds + EarlyTouch * Math.Max(0, Deceleration - GentleDeceleration);

    /// <param name="fullThrust">m/s².</param>
    public static SinkProfile For(double fullThrust, double gravity)
    {
        var spare = PlannedShare * (fullThrust - gravity);
        var deceleration = Scalar.Clamp(spare, LeastDeceleration * gravity, MostDeceleration * gravity);
        var contactSpeed = Math.Max(SlowestContact, UsualContact * Math.Min(1, Math.Sqrt(gravity)));
        return new SinkProfile(deceleration, contactSpeed);
    }

    /// <summary>For a lander that a firm touch would knock over.</summary>
    /// <param name="share">Of the speed of contact that is kept.</param>
    public SinkProfile Softened(double share) =>
        this with { ContactSpeed = Math.Max(SlowestContact, share * ContactSpeed) };

    /// <summary>m/s downward.</summary>
    public double SinkAt(double height) =>
        Math.Sqrt(ContactSpeed * ContactSpeed + 2 * Deceleration * Math.Max(0, height - SteadyHeight));
}
