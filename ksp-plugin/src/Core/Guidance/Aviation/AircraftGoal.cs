using KspMcp.Core.Analysis;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>A goal that is flown on wings.</summary>
public abstract record AircraftGoal : GuidanceGoal
{
    // Game seconds for which what an earlier run measured of the aircraft is still true.
    private const double Memory = 120;

    /// <summary>That of the run before, which may be the same.</summary>
    public Aircraft? Earlier { get; init; }

    /// <summary>Null until it has been prepared.</summary>
    public Aircraft? Aircraft { get; private set; }

    public override (IPilot Pilot, Phase? First) Prepare(
        IHost host, IVessel vessel, VesselState state, IEventSink events)
    {
        var aircraft = Board(host, vessel, state);
        return (new AircraftPilot(aircraft, events), Begin(aircraft));
    }

    public override bool IsUnderWay(VesselState state) => !state.IsOnGround;

    /// <returns>The first phase, or null if the goal is met already.</returns>
    protected abstract Phase? Begin(Aircraft aircraft);

    protected Aircraft Board(IHost host, IVessel vessel, VesselState state)
    {
        if (state.Body.Atmosphere is null)
            throw Refusal($"{state.Body.Name} has no air to fly in.", "Use profile orbit or landing.");
        var staging = new StagingOptions(Options.Autostage, Options.MinStage ?? 0);
        var isKnown = Earlier?.Vessel == vessel && Earlier.Staging == staging && state.Ut - Earlier.SensedAt < Memory;
        var aircraft = isKnown ? Earlier! : new Aircraft(host, vessel, state, staging);
        if (isKnown) aircraft.Sense();
        aircraft.MustGlide &= this is ApproachGoal;
        if (!aircraft.Shape.HasWings) throw Refusal(Defects.NoWings.Message, "For a rocket, use profile orbit.");
        return Aircraft = aircraft;
    }

    protected AircraftStatus Status() => new()
    {
        StallSpeed = Scalar.IsFinite(Aircraft!.Envelope.StallSpeed)
            ? Math.Round(Aircraft.Envelope.StallSpeed, 1)
            : null,
        LimitedBy = Aircraft.Limit,
    };
}
