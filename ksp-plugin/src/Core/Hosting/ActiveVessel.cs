using KspMcp.Core.Errors;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Hosting;

/// <summary>The vessel being flown, and the latest reading of it.</summary>
public sealed class ActiveVessel(IHost host)
{
    private readonly Dictionary<string, double> spentByVessel = [];
    private readonly StageCounter stages = new(host);
    private int loadCount = -1;

    /// <summary>Null outside a ready flight scene, and once the vessel is destroyed.</summary>
    public IVessel? Vessel { get; private set; }

    /// <summary>Without a vessel, the last that was seen of one.</summary>
    public VesselState State { get; } = new();

    /// <summary>The flight scene stands, and its vessel has been destroyed.</summary>
    public bool IsLost { get; private set; }

    /// <summary>Counts the flight scenes that have become ready.</summary>
    public int FlightNumber { get; private set; }

    /// <summary>Thrust over mass, integrated since the vessel was launched or loaded.</summary>
    public double DeltaVSpent => Vessel is not null && spentByVessel.TryGetValue(Vessel.Id, out var spent) ? spent : 0;

    /// <summary>Reads the host again. Between two steps, a second call has the effect of the first.</summary>
    public void Refresh()
    {
        var inFlight = host.Scenes.IsIn(Scene.Flight);
        if (inFlight && loadCount != host.Scenes.LoadCount)
        {
            loadCount = host.Scenes.LoadCount;
            FlightNumber++;
            spentByVessel.Clear();
        }
        Vessel = inFlight ? host.Flight.Vessel : null;
        IsLost = inFlight && Vessel is null;
        if (Vessel is null) return;
        Vessel.Read(State);
        State.Stage = stages.StageOf(Vessel, State);
    }

    /// <summary>Does what may fire a stage. The next reading counts that stage, even if the host does not.</summary>
    public void WatchStaging<T>(T subject, Action<T> deed)
    {
        var couldStage = host.Flight.CanStage;
        deed(subject);
        if (couldStage && Vessel is not null) stages.Notice(Vessel, State);
    }

    public void CountDeltaV()
    {
        if (Vessel is null || State.Packed) return;
        var thrust = Vec3.Zero;
        foreach (var engine in State.Engines) thrust += engine.Direction * engine.Thrust;
        if (thrust.LengthSquared == 0) return;
        spentByVessel[Vessel.Id] = DeltaVSpent + thrust.Length / State.Mass * State.StepLength;
    }

    /// <summary>Whether a vessel that was flown can still be touched: it is active, or was only left.</summary>
    public bool Outlives(IVessel vessel)
    {
        if (Vessel is null) return false;
        if (Vessel == vessel) return true;
        return Vessel.Id != vessel.Id && host.Fleet.Track(vessel.Id) is not null;
    }

    public IVessel Require()
    {
        host.Scenes.Require(Scene.Flight);
        return Vessel ?? throw new CommandException(
            ErrorCode.VesselLost,
            "The vessel has been destroyed.",
            "Go back with ksp_game, action revert_to_launch or revert_to_editor.");
    }

    public IVessel RequireCommandable()
    {
        var vessel = Require();
        if (State.Signal.Control == ControlLevel.None) throw OutOfTouch("take any command");
        if (State.Commandable) return vessel;
        throw new CommandException(
            ErrorCode.NotCommandable,
            "The vessel has no pilot aboard, and no probe core with charge.",
            "Wait for sunlight if it has solar panels, or go back with ksp_game, action revert_to_editor.");
    }

    /// <param name="deed">What it cannot do with less, such as "be steered".</param>
    public void RequireControl(ControlLevel least, string deed)
    {
        if (State.Signal.Control < least) throw OutOfTouch(deed);
    }

    /// <param name="deed">What it cannot do on rails, such as "stage".</param>
    public void RequireOffRails(string deed)
    {
        if (!State.Packed) return;
        throw new CommandException(
            ErrorCode.OnRails,
            $"The vessel is in rails warp, where it cannot {deed}.",
            "Call ksp_flight_warp with rate_index 0 first.");
    }

    private CommandException OutOfTouch(string deed) => new(
        ErrorCode.NoSignal,
        $"The vessel has no pilot and no link to home, so it cannot {deed}.",
        State.Signal.Control == ControlLevel.None
            ? "Wait for the event flight.link.regained, or put a relay in sight of it."
            : "Extend an antenna, or wait for the event flight.link.regained. Guidance can fly some burns without.");
}
