using KspMcp.Core.Errors;
using KspMcp.Core.Json;

namespace KspMcp.Core.Guidance;

/// <summary>Ends guidance as failed. The message says what happened, and the hint what to change.</summary>
public sealed class GuidanceFailure(FailureCause cause, string message, string hint) : Exception(message)
{
    public FailureCause Cause => cause;
    public string Hint => hint;

    /// <summary>For a failure that was foreseen before anything was flown.</summary>
    public CommandException AsRefusal() => new(Code, Message, hint);

    private ErrorCode Code => cause switch
    {
        FailureCause.OutOfFuel => ErrorCode.NotEnoughDeltaV,
        FailureCause.ControlLost => ErrorCode.ControlLost,
        FailureCause.VesselLost => ErrorCode.VesselLost,
        FailureCause.TimedOut => ErrorCode.TimedOut,
        FailureCause.NoThrust => ErrorCode.NoThrust,
        FailureCause.Unreachable => ErrorCode.Unreachable,
        FailureCause.Crashed => ErrorCode.Crashed,
        FailureCause.TippedOver => ErrorCode.TippedOver,
        FailureCause.Splashed => ErrorCode.Splashed,
        FailureCause.Overheated => ErrorCode.Overheated,
        FailureCause.DropsCrew => ErrorCode.DropsCrew,
        FailureCause.Obstructed => ErrorCode.Obstructed,
        FailureCause.NoSignal => ErrorCode.NoSignal,
        FailureCause.OutOfCharge => ErrorCode.OutOfCharge,
        _ => ErrorCode.Fault,
    };
}
