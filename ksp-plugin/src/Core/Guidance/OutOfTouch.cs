using KspMcp.Core.Comms;
using KspMcp.Core.Hosting;
using static System.FormattableString;

namespace KspMcp.Core.Guidance;

/// <summary>How guidance gives up for want of a link.</summary>
public static class OutOfTouch
{
    public const string Mend = "Put a relay in sight of it, give it a stronger antenna, or send a pilot.";

    /// <param name="deed">What it cannot do, such as "move on RCS".</param>
    public static GuidanceFailure Failure(string deed, Contact contact, VesselState state) => new(
        FailureCause.NoSignal,
        $"No signal: with no link to home, the probe cannot {deed}.",
        contact.Next() is { } ut
            ? Invariant($"With its antennas out it should have a link in {ut - state.Ut:F0} s. Start again then.")
            : $"No link is due for two days. {Mend}");
}
