// The game's kerbals outside, with the simulator's behind them.
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Wire;
using UnityEngine;

public partial class FlightEVA
{
    // Frames until a kerbal who has come out is the active vessel.
    private const int Handover = 5;

    static FlightEVA() => fetch = new FlightEVA();

    public KerbalEVA spawnEVA(ProtoCrewMember pCrew, Part fromPart, Transform fromAirlock, bool tryAllHatches)
    {
        var left = Physics.Fleet.Active;
        if (Physics.Host.Eva.TryExit(pCrew.name) is not { } id) return null;

        Physics.Fleet.Active = left;
        fromPart.protoModuleCrew.Remove(pCrew);
        Physics.Refresh();
        var outside = FlightGlobals.Vessels.Find(each => each.Mirror.Source.Id == id);
        outside.rootPart.protoModuleCrew = [pCrew];
        Program.After(Handover, () => FlightGlobals.ForceSetActiveVessel(outside));
        return outside.evaController;
    }
}

public partial class KerbalEVA
{
    protected Vector3 tgtRpos, tgtFwd, tgtUp, packTgtRPos, ladderTgtRPos;
    protected List<Collider> currentLadderTriggers = [];
    protected Part currentAirlockPart;

    private readonly KFSMState onLadder = new(), offLadder = new();

    /// <summary>A plugin has put a callback in front of the states' own.</summary>
    public bool IsSteered => offLadder.OnFixedUpdate is not null;

    public void Start()
    {
        (linPower, massMultiplier, thrustPercentage, flagReach, HasJetpack) = (8.63f, 0.03f, 100, 0.3f, true);
        (FuelCapacity, flagItems) = (5, part.Mirror.Source.IsDeployed ? 0 : 1);
        On_ladderGrabStart = new KFSMEvent { From = offLadder, Run = Physics.Host.Eva.Grab };
        On_ladderLetGo = new KFSMEvent { From = onLadder, Run = Physics.Host.Eva.LetGo };
        fsm = new KerbalFSM { CurrentState = onLadder };
        fsm.Have(onLadder, offLadder);
    }

    /// <summary>It clears its commands, runs its state, and acts. What was written at any other time is lost.</summary>
    public void FixedUpdate()
    {
        tgtRpos = packTgtRPos = ladderTgtRPos = default;
        Program.Enter(() => fsm.CurrentState.OnFixedUpdate?.Invoke());
        var walk = CharacterFrameMode ? WorldAxes.ToStars(tgtRpos) : Vec3.Zero;
        Vec3? thrust = JetpackDeployed ? WorldAxes.ToStars(packTgtRPos) : null;
        var keys = new KerbalControls(walk, thrust, WorldAxes.ToStars(ladderTgtRPos), WorldAxes.ToStars(tgtFwd));
        Physics.Host.Eva.Steer(keys);
    }

    public void Show(KerbalState state)
    {
        Part PartOf(string vessel, string id) => Physics
            .MirrorOf(Physics.Fleet.Find(vessel).Dynamics.Frame.Parts.Find(each => id is null || each.Id == id)).Part;

        Ready = state.IsReady;
        Fuel = state.Fuel * FuelCapacity;
        OnALadder = state.Stance == Stance.OnLadder;
        isRagdoll = state.Stance == Stance.Fallen;
        part.GroundContact = state.Stance is Stance.Standing or Stance.Fallen;
        fsm.CurrentState = OnALadder ? onLadder : offLadder;
        LadderPart = OnALadder ? PartOf(state.LadderVessel, null) : null;
        currentLadderTriggers = state.CanGrab ? [new Collider()] : [];
        currentAirlockPart = state.AtHatch is var (vessel, cabin) ? PartOf(vessel, cabin) : null;
    }

    public void ToggleJetpack() => JetpackDeployed = !JetpackDeployed;

    public void BoardPart(Part p)
    {
        p.protoModuleCrew.Add(part.protoModuleCrew[0]);
        Physics.Host.Eva.Board();
        Physics.Refresh();
    }
}

public partial class KerbalFSM
{
    protected List<KFSMState> States = [];

    public void Have(params KFSMState[] states) => States.AddRange(states);

    public void RunEvent(KFSMEvent evt)
    {
        if (!CurrentState.IsValid(evt)) throw new InvalidOperationException("The state has no such event");
        evt.Run();
    }
}

public partial class KFSMState
{
    public bool IsValid(KFSMEvent ev) => ev.From == this;
}

public partial class KFSMEvent
{
    public KFSMState From;
    public Action Run;
}

public partial class FlagSite
{
    public static FlagSite CreateFlag(Vector3 position, Quaternion rotation, Part spawner)
    {
        var walker = Physics.Fleet.Active.Walker;
        Physics.Host.Eva.PlantFlag("Flag", "");
        walker.BusyFor = 0;
        walker.Follow([]);
        Physics.Refresh();
        return FlightGlobals.Vessels.Last().rootPart.Modules.All.OfType<FlagSite>().Single();
    }
}

public partial class FlightLog
{
    /// <summary>Of any kerbal.</summary>
    public static string LastEntry;

    public void AddEntryUnique(EntryType type, string target) => LastEntry = $"{type} {target}";
}

/// <summary>What of a part has to do with kerbals outside.</summary>
public static class EvaMirror
{
    public static void Refit(PartMirror mirror)
    {
        var (part, source) = (mirror.Part, mirror.Source);
        if (Hatch.Of(source).FirstOrDefault() is { } hatch)
        {
            part.airlock = new Transform();
            part.airlock.Hang(part.transform, source.ToLocal(hatch.Point).AsUnity(), Quat.Identity.AsUnity());
        }

        foreach (var ladder in part.Modules.All.OfType<RetractableLadder>())
            ladder.StateName = source.IsDeployed ? "Extended" : "Retracted";

        if (part.Modules.All.OfType<KerbalEVA>().FirstOrDefault() is not { fsm: null } kerbal) return;
        part.vessel.evaController = kerbal;
        kerbal.Start();
    }
}
