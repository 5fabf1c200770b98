namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>The exponential flare: the sink falls in step with the height, to what its gear takes easily.</summary>
public static class FlareLaw
{
    /// <summary>How much more tightly than usual a path is followed near the ground.</summary>
    public const double Urgency = 1.6;

    // m/s at contact.
    private const double TouchdownSink = 0.7;

    // Seconds in which a height is taken out; the m/s² that a pull-out is planned on, and the seconds before it bites.
    private const double CaptureTime = 3.8, PullOut = 3, PullOutLag = 2;

    /// <summary>The most m/s at a height of its wheels.</summary>
    public static double Sink(double height) => TouchdownSink + CaptureSink(Math.Max(0, height));

    /// <summary>m/s at which it closes on a glide slope from above, so that it can still pull out onto that.</summary>
    public static double CaptureSink(double above)
    {
        const double lead = PullOut * PullOutLag;
        return Math.Min(above / CaptureTime, Math.Sqrt(lead * lead + 2 * PullOut * Math.Max(0, above)) - lead);
    }
}
