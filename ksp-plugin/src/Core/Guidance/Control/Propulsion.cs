using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// What guidance knows of the engines and stages. The engines are read on every step. The part tree, which is costly,
/// is read only when something has changed or a tank is about to run dry.
/// </summary>
public sealed class Propulsion
{
    // Seconds between readings of the part tree while a tank is about to run dry.
    private const double NearBurnoutInterval = 0.1;

    // Seconds between them otherwise, to notice what the player changes.
    private const double UsualInterval = 10;

    // The throttle below which thrust is too small and too unsettled to measure.
    private const double LeastMeasuredThrottle = 0.2;

    // The most that an engine is believed to be off its rating. More than that is an engine spooling up.
    private const double LargestThrustError = 0.05;

    private readonly IVessel vessel;
    private readonly VesselState state;
    private readonly StagingOptions options;
    private int workingEngines;
    private (int Stage, int Parts, int WorkingEngines) layoutWhenRead;
    private double readAt;
    private double nearBurnoutMass, flow;

    /// <param name="mayUseRcs">If no engine has fuel from the start, RCS is to stand in for them.</param>
    public Propulsion(IVessel vessel, VesselState state, StagingOptions options, bool mayUseRcs)
    {
        this.vessel = vessel;
        this.state = state;
        this.options = options;
        ReadEngines();
        ReadStages();
        if (mayUseRcs && RcsDrive.InPlaceOfEngines(Craft, state, Staging) is { } drive) Use(drive);
    }

    /// <summary>Null unless it stands in for the engines. All that is said of them here is then said of it.</summary>
    public RcsDrive? Rcs { get; private set; }

    /// <summary>The share of its thrust that the pilot has asked of it, which the game does not report.</summary>
    public double RcsSetting { get; set; }

    /// <summary>The part tree as it was last read.</summary>
    public Craft Craft { get; private set; } = null!;

    public StagingStatus Staging { get; private set; } = null!;

    /// <summary>Only the stages that guidance may fire.</summary>
    public IReadOnlyList<StagePerformance> Stages => Staging.UsableStages;

    /// <summary>The burns of those stages.</summary>
    public BurnSchedule Schedule { get; private set; } = null!;

    public Performance Performance => new(Schedule, state.Mass);

    /// <summary>kN now.</summary>
    public double Thrust { get; private set; }

    public bool IsThrusting => Thrust > 0;

    /// <summary>kN from the working engines at full throttle.</summary>
    public double FullThrust { get; private set; }

    /// <summary>A solid motor is burning, which no throttle holds back.</summary>
    public bool SolidsBurn { get; private set; }

    /// <summary>Where the working engines push, on the vessel's axes; the nose while there are none.</summary>
    public Vec3 ThrustAxis { get; private set; }

    /// <summary>m/s² at full throttle; between stages, that of the engines about to light.</summary>
    public double Acceleration => FullThrust > 0 ? FullThrust / state.Mass : Schedule.Acceleration(state.Mass);

    /// <summary>The thrust that has been seen, over what the throttle should give.</summary>
    public double ThrustFactor { get; private set; } = 1;

    /// <summary>Seconds at full throttle until a tank runs dry.</summary>
    public double TimeToBurnout => flow > 0 ? (state.Mass - nearBurnoutMass) / flow : 0;

    private (int Stage, int Parts, int WorkingEngines) Layout => (state.Stage, state.PartCount, workingEngines);

    private bool AreStagesStale
    {
        get
        {
            if (Layout != layoutWhenRead) return true;
            var isNearBurnout = state.Mass <= nearBurnoutMass && IsThrusting;
            return !state.Packed && state.Ut - readAt >= (isNearBurnout ? NearBurnoutInterval : UsualInterval);
        }
    }

    public double TimeFor(double deltaV) => Schedule.TimeFor(state.Mass, deltaV);

    public void Update()
    {
        if (Rcs is null) ReadEngines();
        if (AreStagesStale) ReadStages();
        if (Rcs is not null) Thrust = FullThrust * RcsSetting;
    }

    /// <summary>For a change that it would be slow to notice, such as an engine's mode.</summary>
    public void Reread()
    {
        ReadEngines();
        ReadStages();
    }

    private void Use(RcsDrive drive)
    {
        Rcs = drive;
        Schedule = new BurnSchedule([drive.Burn]);
        FullThrust = drive.Burn.ThrustVacuum;
        ThrustAxis = drive.Axis;
    }

    private void ReadEngines()
    {
        var push = Vec3.Zero;
        var ratedThrust = 0.0;
        workingEngines = 0;
        Thrust = 0;
        SolidsBurn = false;
        foreach (var engine in state.Engines)
        {
            if (!engine.Ignited || engine.Flameout) continue;
            workingEngines++;
            push += engine.Direction * engine.FullThrust;
            ratedThrust += engine.FullThrust;
            Thrust += engine.Thrust;
            SolidsBurn |= engine.ThrottleLocked && engine.Thrust > 0;
        }
        FullThrust = push.Length;
        ThrustAxis = FullThrust > 0 ? push.Unit : Vec3.UnitZ;
        if (state.Throttle > LeastMeasuredThrottle && ratedThrust > 0) MeasureThrustFactor(ratedThrust);
    }

    /// <summary>Averages over about a second.</summary>
    private void MeasureThrustFactor(double ratedThrust)
    {
        var measured = Thrust / (state.Throttle * ratedThrust);
        var believed = Scalar.Clamp(measured, 1 - LargestThrustError, 1 + LargestThrustError);
        ThrustFactor += (believed - ThrustFactor) * Math.Min(1, state.StepLength);
    }

    private void ReadStages()
    {
        layoutWhenRead = Layout;
        readAt = state.Ut;
        Craft = vessel.Describe();
        SpentEngines.DrainDregs(Craft, state);
        var stages = StagePlan.Of(Craft, state.Body.Atmosphere?.Pressure(0) ?? 0, state.Stage);
        Staging = new StagingStatus(Craft, state, stages, options);
        Schedule = new BurnSchedule(Stages.SelectMany(stage => stage.Burns));

        // The host's mass and the part tree's differ a little, so the fuel is counted down from the host's.
        var burn = stages.FirstOrDefault()?.Burns.FirstOrDefault();
        flow = burn?.Flow ?? 0;
        nearBurnoutMass = burn is null ? 0 : state.Mass - burn.Flow * (burn.Duration - NearBurnoutInterval);
        if (Rcs is not null) Use(RcsDrive.Of(Craft, state.Stage) ?? Rcs.Spent());
    }
}
