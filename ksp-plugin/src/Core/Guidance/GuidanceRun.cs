using KspMcp.Core.Comms;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using static System.FormattableString;

namespace KspMcp.Core.Guidance;

/// <summary>One goal being flown on one vessel: each step it asks the phase, and has the pilot do that.</summary>
public sealed class GuidanceRun
{
    // Game seconds allowed where no timeout is given, on top of the coasts that guidance plans.
    private const double DefaultTimeout = 3600;

    private readonly IHost host;
    private readonly IEventSink events;
    private readonly VesselState state;
    private double deadline;

    /// <summary>Only looks and plans: nothing is touched until the first step.</summary>
    public GuidanceRun(IHost host, IVessel vessel, VesselState state, GuidanceGoal goal, IEventSink events)
    {
        this.host = host;
        this.state = state;
        this.events = events;
        StartedAt = state.Ut;
        deadline = StartedAt + (goal.Options.TimeoutS ?? DefaultTimeout);
        Vessel = vessel;
        Goal = goal;
        FirstCause = new FirstCause(state, takesOffUpright: goal is RocketGoal { Descends: false });
        Warp = new WarpController(host, state, goal.Options.AutoWarp);
        (Pilot, Phase) = goal.Prepare(host, vessel, state, events);
    }

    public IVessel Vessel { get; }
    public GuidanceGoal Goal { get; }
    public IPilot Pilot { get; }
    public WarpController Warp { get; }

    /// <summary>Null once the goal is met.</summary>
    public Phase? Phase { get; private set; }

    /// <summary>It only waits, and has not yet committed the vessel to a descent.</summary>
    public bool IsCoasting { get; private set; }

    /// <summary>Nothing will be asked of the vessel before then. Null unless it coasts.</summary>
    public double? CoastUntil { get; private set; }

    public double StartedAt { get; }
    public FirstCause FirstCause { get; }

    public void Start()
    {
        Warp.Stop();
        if (Phase is not null) Announce(Phase, previous: null);
    }

    /// <param name="idle">Game seconds for which it was stopped, which do not count against it.</param>
    public void Continue(double idle)
    {
        deadline += idle;
        Start();
    }

    /// <exception cref="GuidanceFailure">The goal can no longer be met.</exception>
    public void Step()
    {
        FirstCause.Observe();
        RequireTimeLeft();
        RequireSameSphere();
        Pilot.Sense();
        AdvancePhase();
        if (Phase is null) return;

        var demand = Phase.Fly();
        CoastUntil = demand.CoastUntil;
        IsCoasting = demand.CoastUntil is not null && !Goal.IsUnderWay(state);
        if (Goal.Options.TimeoutS is null && demand.CoastUntil is { } until)
            deadline = Math.Max(deadline, until + DefaultTimeout);
        if (Goal.Options.TimeoutS is null && Phase.WatchesItsProgress) deadline += state.StepLength;

        if (!state.Signal.AllowsSteering) RequireEnoughControl(demand);
        Pilot.Steer(demand);
        var physicsLimit = Pilot is RocketPilot rocket ? rocket.PhysicsWarpFor(demand) : 0;
        Warp.Step(demand.CoastUntil, Pilot.CanTurn ? Pilot.AttitudeError : 0, physicsLimit);
        if (!state.Packed && state.Signal.Control != ControlLevel.None) Pilot.Actuate(demand);
    }

    /// <summary>Leaves the vessel out of warp, with its throttle closed and its stick free.</summary>
    public void Release()
    {
        Pilot.Release();
        Warp.Stop();
    }

    /// <summary>Only a rocket flies with partial control, and with none it only coasts. Wheels may brake.</summary>
    private void RequireEnoughControl(in Demand demand)
    {
        var hasNone = state.Signal.Control == ControlLevel.None;
        var onlyCoasts = demand is { Throttle: <= 0, Translation: null } && state.AirDensity <= 0;
        var isRocket = Pilot is RocketPilot or Aviation.RelayPilot { Present: RocketPilot };
        if (isRocket && (onlyCoasts || !hasNone)) return;
        var standsStill = demand is { Throttle: <= 0, Wheels: { Brakes: true, Throttle: 0 } } && state.IsOnGround;
        if (standsStill && (!hasNone || Vessel.GetGroup(ActionGroup.Brakes))) return;
        var deed = hasNone ? "take any command in this save" : "be steered";
        throw OutOfTouch.Failure(deed, new Contact(host, Vessel, state), state);
    }

    private void RequireTimeLeft()
    {
        if (state.Ut > deadline)
            throw new GuidanceFailure(
                FailureCause.TimedOut,
                Invariant($"Timed out after {state.Ut - StartedAt:F0} s, in phase {Phase?.Name}."),
                "Start guidance again, with a longer timeout_s or none.");
    }

    private void RequireSameSphere()
    {
        if (Goal.Within is { } body && state.Body != body)
            throw new GuidanceFailure(
                FailureCause.Unreachable,
                $"The vessel has passed from {body.Name}'s sphere of influence into {state.Body.Name}'s.",
                "Start guidance again for an orbit here, or choose a lower target.");
    }

    /// <summary>Several phases may be over in one step.</summary>
    private void AdvancePhase()
    {
        while (Phase is { } current)
        {
            Phase = current.Next();
            if (Phase is null || Phase == current) return;
            Announce(Phase, current);
        }
    }

    private void Announce(Phase phase, Phase? previous) =>
        events.Emit(new PhaseChangedEvent { Phase = phase.Name, Previous = previous?.Name, Altitude = state.Altitude });
}
