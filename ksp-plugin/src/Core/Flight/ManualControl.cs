using KspMcp.Core.Events;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>
/// The throttle and stick that a client holds. They are let go when the lease ends, so a client that has gone flies
/// nothing.
/// </summary>
public sealed class ManualControl(ActiveVessel active, IEventSink events)
{
    // Physics steps come at this rate in real time at any warp, and stop while the game is paused.
    private const double StepsPerSecond = WireLimits.FramesPerSecond;

    private IVessel? held;
    private int stepsLeft;

    /// <summary>Null leaves the throttle to the player.</summary>
    public double? Throttle { get; private set; }

    public Stick Stick { get; private set; }
    public bool IsHeld => held is not null;

    /// <summary>Seconds.</summary>
    public double LeaseRemaining => stepsLeft / StepsPerSecond;

    public static bool IsCentred(Stick stick) =>
        stick is { Rotation.LengthSquared: 0, Translation.LengthSquared: 0, WheelThrottle: 0, WheelSteering: 0 };

    public void Hold(IVessel vessel, double? throttle, Stick stick, double seconds)
    {
        held = vessel;
        Throttle = throttle;
        Stick = stick;
        stepsLeft = (int)Math.Max(1, Math.Round(seconds * StepsPerSecond));
        Apply(vessel);
    }

    /// <summary>The game resets the throttle when a vessel comes off rails, so it is set anew each step.</summary>
    public void Step()
    {
        if (held is null) return;
        stepsLeft--;
        var needsLink = Throttle is > 0 and < 1 || !IsCentred(Stick);
        if (needsLink && !active.State.Signal.AllowsSteering) Release("the link was lost");
        else if (stepsLeft > 0) Apply(held);
        else Release("the lease ended");
    }

    public void FollowVessel()
    {
        if (held != active.Vessel) Release("the vessel is no longer active");
    }

    public void Release(string reason)
    {
        if (held is not { } vessel) return;
        var heldThrottle = Throttle is not null;
        held = null;
        Throttle = null;
        Stick = default;
        stepsLeft = 0;
        events.Emit(new ControlsReleasedEvent { Reason = reason });

        if (!active.Outlives(vessel)) return;
        if (heldThrottle) vessel.SetThrottle(0);
        vessel.SetStick(null);
    }

    private void Apply(IVessel vessel)
    {
        if (Throttle is { } throttle) vessel.SetThrottle(throttle);
        // A centred stick is let go, so that SAS can hold the vessel.
        vessel.SetStick(IsCentred(Stick) ? null : Stick);
    }
}
