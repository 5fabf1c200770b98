using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Game.Flight;

namespace KspMcp.Game.Eva;

/// <summary>
/// Holds one kerbal's keys. In each step the game clears the kerbal's commands, reads the player's keys and acts, all
/// in one call. So the commands are written from within that call, ahead of each state's own work.
/// </summary>
internal sealed class KerbalKeys : IDisposable
{
    private readonly GameVessel vessel;
    private readonly List<KFSMState> states;
    private readonly bool wasInOwnFrame;
    private KerbalControls controls;

    public KerbalKeys(GameVessel vessel, KerbalEVA kerbal)
    {
        this.vessel = vessel;
        Kerbal = kerbal;
        wasInOwnFrame = kerbal.CharacterFrameMode;
        states = [.. (List<KFSMState>)KerbalFields.States.GetValue(kerbal.fsm)];
        foreach (var state in states) state.OnFixedUpdate = Write + state.OnFixedUpdate;
    }

    public KerbalEVA Kerbal { get; }

    public void Hold(KerbalControls wanted)
    {
        controls = wanted;

        // A pack that is out keeps a walker from nothing, and one that is put away in flight lets the kerbal tumble.
        if (wanted.Thrust is not null && !Kerbal.JetpackDeployed && !Kerbal.OnALadder) Kerbal.ToggleJetpack();
    }

    public void Dispose()
    {
        foreach (var state in states) state.OnFixedUpdate -= Write;
        if (Kerbal != null) Kerbal.CharacterFrameMode = wasInOwnFrame;
    }

    private void Write()
    {
        var frame = vessel.Track.Frame();
        object InWorld(Vec3 direction) => frame.ToWorld(direction).ToUnity();

        // Otherwise the kerbal goes by where the camera looks.
        Kerbal.CharacterFrameMode = true;
        KerbalFields.Walk.SetValue(Kerbal, InWorld(controls.Walk));
        KerbalFields.Thrust.SetValue(Kerbal, InWorld(controls.Thrust ?? Vec3.Zero));
        KerbalFields.Climb.SetValue(Kerbal, InWorld(controls.Climb));

        var forward = controls.Walk.LengthSquared > 0 ? controls.Walk : controls.Facing;
        if (forward.LengthSquared == 0) return;

        KerbalFields.Forward.SetValue(Kerbal, InWorld(forward));
        KerbalFields.Up.SetValue(Kerbal, Kerbal.fUp);
    }
}
