using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Control;

/// <summary>Keeps antennas out wherever no airflow could tear them off.</summary>
public sealed class FoldingAntennas(IVessel vessel, VesselState state, Propulsion propulsion)
{
    private (bool Extended, int Stage)? lastMove;

    /// <param name="staysDown">It stands on the ground, and is not about to leave it.</param>
    public void Update(bool staysDown)
    {
        var extend = state.AirDensity <= 0 || staysDown;
        // A stage may have uncovered more of them.
        if (lastMove == (extend, state.Stage)) return;
        lastMove = (extend, state.Stage);
        foreach (var antenna in propulsion.Craft.Parts().Where(part => part.Info.Transmitter is { Folds: true }))
            vessel.Press(antenna.Id, extend ? "Extend" : "Retract");
    }
}
