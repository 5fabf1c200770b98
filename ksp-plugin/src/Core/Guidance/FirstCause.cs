using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance;

/// <summary>What went wrong first in a run. Guidance gives up on the last thing, which is seldom the cause.</summary>
public sealed class FirstCause(VesselState state, bool takesOffUpright)
{
    // Radians from level within which a rocket on the ground is lying down.
    private const double Lying = 30 * Scalar.Degree;

    // Metres above the ground from which it no longer matters how it lay.
    private const double ClearOfGround = 100;

    private readonly double startedAt = state.Ut;

    private bool hasLainDown =
        takesOffUpright && state.IsOnGround && Math.Abs(state.Nose.AngleTo(state.Up) - Math.PI / 2) < Lying;

    // The altitude at which it could last be steered; null while it still can.
    private double? lostLinkAt;

    public void Observe()
    {
        hasLainDown &= state.HeightAboveGround < ClearOfGround;
        lostLinkAt = state.Signal.AllowsSteering ? null : lostLinkAt ?? state.Altitude;
    }

    public GuidanceFailure Explain(GuidanceFailure last, Burnout? burnout)
    {
        if (hasLainDown) return AfterLying(last);
        var joint = state.LastBreak?.Ut > startedAt ? state.LastBreak : null;
        var hasBurntFirst = burnout?.Ut > startedAt && !(joint?.Ut < burnout.Ut);
        if (hasBurntFirst) return After(burnout!, last);
        if (joint is not null) return After(joint, last);
        return lostLinkAt is { } altitude && last.Cause != FailureCause.NoSignal ? Unlinked(altitude, last) : last;
    }

    // A vessel that is gone stays so, whatever destroyed it.
    private static FailureCause Instead(FailureCause cause, GuidanceFailure last) =>
        last.Cause == FailureCause.VesselLost ? last.Cause : cause;

    private static GuidanceFailure Unlinked(double altitude, GuidanceFailure last) => new(
        last.Cause,
        Invariant($"The probe has had no link, and only SAS to steer by, since {altitude:F0} m. {last.Message}"),
        $"{OutOfTouch.Mend} {last.Hint}");

    private static GuidanceFailure AfterLying(GuidanceFailure last) => new(
        Instead(FailureCause.TippedOver, last),
        $"It was lying on its side, and guidance takes off straight up. {last.Message}",
        "Build a rocket in the VAB, with editor_mode VAB. Fly a plane by hand, with ksp_flight_set_controls.");

    private static GuidanceFailure After(Burnout burnout, GuidanceFailure last) => new(
        Instead(FailureCause.Overheated, last),
        Invariant($"Heat destroyed {burnout.PartId} at {burnout.Altitude:F0} m and {burnout.Speed:F0} m/s. ")
            + last.Message,
        burnout.WasClimbing
            ? "Climb more slowly, with a lower max_q, or use parts that bear more heat, or a fairing."
            : "Lead with a heat shield as wide as the craft, or meet the air more slowly, as from a low orbit.");

    private static GuidanceFailure After(JointBreak joint, GuidanceFailure last) => new(
        last.Cause,
        $"The joint between {joint.PartId} and {joint.ParentId} broke. {last.Message}",
        $"Brace {joint.PartId} with a strut or an autostrut, or ease its load with a lower max_q or thrust_limit.");
}
