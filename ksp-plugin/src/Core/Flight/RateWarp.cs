using KspMcp.Core.Events;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>
/// Warp at a rate, with no time to end at. Its end is reported whoever began it. One that a client asked for stops
/// short of the ground, and the player's own is left alone.
/// </summary>
public sealed class RateWarp(IHost host, ActiveVessel active, IEventSink events)
{
    // Real seconds that must be left, before the height of the peaks, to keep a rate.
    private const double KeepSeconds = 0.25;

    private bool isAskedFor;
    private bool wasWarping;
    private string? stoppedBy;

    /// <summary>Why it could not warp from here; null if it could.</summary>
    public string? Obstacle => GroundAhead.Of(host.Universe, active.State);

    public void Set(WarpMode mode, int index)
    {
        host.Flight.SetWarp(mode, Obstacle is null ? index : 0);
        isAskedFor = true;
    }

    /// <param name="isGuided">Guidance or a timed warp has the rate in hand.</param>
    public void Step(bool isGuided)
    {
        var warp = host.Flight.Warp;
        isAskedFor &= !isGuided && warp.Index > 0;
        if (!isAskedFor) return;
        stoppedBy = Obstacle;
        var nearsPeaks = GroundAhead.SinksToPeaksAt(active.State) - active.State.Ut < KeepSeconds * warp.Rate;
        if (stoppedBy is not null) host.Flight.SetWarp(warp.Mode, 0);
        else if (nearsPeaks && warp.Index > 1) host.Flight.SetWarp(warp.Mode, warp.Index - 1);
    }

    /// <param name="isTimed">A timed warp runs. It reports its own end, and may pass through 1× before it.</param>
    public void Observe(bool isTimed)
    {
        var isWarping = !isTimed && active.Vessel is not null && host.Flight.Warp.Index > 0;
        if (wasWarping && !isWarping && !isTimed) events.Emit(new WarpFinishedEvent { Reason = stoppedBy });
        if (!isWarping) stoppedBy = null;
        wasWarping = isWarping;
    }
}
