using KspMcp.Core.Events;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Science;

/// <summary>Reports the results that have left the active vessel with their parts.</summary>
internal sealed class LossWatch(ActiveVessel active, IEventSink events)
{
    private List<HeldResult> held = [];
    private IVessel? vessel;
    private int partCount;

    public void Remember(VesselScience now)
    {
        Observe();
        held = now.Results.FindAll(each => each.IsWorthKeeping);
    }

    /// <summary>It walks the parts only when some have gone, from a vessel that was last seen with results.</summary>
    public void Observe()
    {
        var hasShrunk = active.Vessel == vessel && active.State.PartCount < partCount;
        if (active.Vessel != vessel) held = [];
        (vessel, partCount) = (active.Vessel, active.State.PartCount);
        if (!hasShrunk || held.Count == 0) return;
        var aboard = new HashSet<string>(vessel!.Describe().Parts().Select(part => part.Id));
        var gone = held.FindAll(each => !aboard.Contains(each.Part.Id));
        if (gone.Count == 0) return;
        held.RemoveAll(gone.Contains);
        var value = Valuation.Rounded(gone.Sum(each => each.Value));
        events.Emit(new ScienceLostEvent { Subjects = gone.ConvertAll(each => each.Result.SubjectId), Value = value });
    }
}
