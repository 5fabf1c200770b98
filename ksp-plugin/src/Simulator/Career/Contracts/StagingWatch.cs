using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>Notices which parts a stage has fired. Some have left the vessel by then, so it keeps a list.</summary>
internal sealed class StagingWatch
{
    private SimVessel? watched;
    private int stage;
    private List<(int Stage, string Part)> staged = [];

    /// <returns>The names of those that have been fired since the last call.</returns>
    public IReadOnlyList<string> Fired(SimVessel? vessel)
    {
        if (vessel == watched && (vessel is null || vessel.Stage == stage)) return [];
        var fired = vessel == watched ? staged.FindAll(each => each.Stage >= vessel!.Stage && each.Stage < stage) : [];
        watched = vessel;
        stage = vessel?.Stage ?? 0;
        var parts = vessel?.Dynamics.Frame.Parts ?? [];
        staged = [.. parts.Where(part => part.IsStaged).Select(part => (part.Stage, part.Info.Name))];
        return fired.ConvertAll(each => each.Part);
    }
}
