using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Aerodynamics;

namespace KspMcp.Simulator.Devices;

/// <summary>The throttle sets the fuel flow, and the pressure outside what thrust that gives.</summary>
public sealed class Engine : Device
{
    // The game's ignitionThreshold: an engine that gets less than this much of what it asks for flames out.
    private const double LeastSupply = 0.1;

    // Seconds at full throttle that stay in the tanks, as with a spent Terrier in a player's save.
    private const double DregsTime = 0.0008;

    // A spooling engine that is this near the setting that it wants is taken to be there.
    private const double Settled = 1e-4;

    private readonly Quat misalignment;
    private readonly double alternatorRate;

    // Of the mode that it is in.
    private EngineInfo info = null!;
    private double leastSetting, dregs, airPerFuel;

    private MountedNozzle[] nozzles = [];
    private Vec3 meanDirection;
    private Vec3 mountedAt;
    private EngineFeed feed = null!;

    // From 0 to 1. It follows the throttle as the engine spools.
    private double setting;

    // What the air does to a jet's fuel flow. It is 0 for an engine that cannot burn.
    private double flowMultiplier = 1;

    private double thrust;
    private double exhaustSpeed;
    private bool isFlamedOut;
    private bool isGimbalLocked;

    public Engine(CraftPart part, Scatter scatter) : base(part, ClassOf(part))
    {
        misalignment = scatter.Misalignment;
        alternatorRate = part.Info.Power.Alternator;
        TakeMode();
    }

    /// <summary>It flames out, and stays out.</summary>
    public bool HasFailed { get; set; }

    public override IEnumerable<Button> Buttons
    {
        get
        {
            if (!Part.EngineLit) yield return Button("Activate", "Activate Engine", Activate);
            else if (!info.ThrottleLocked) yield return Button("Shutdown", "Shutdown Engine", ShutDown);
            if (Part.Info.EngineModes.Count > 1)
                yield return new Button(new PartActionInfo("MultiModeEngine", "ModeEvent", "Toggle Mode"), SwitchMode);
        }
    }

    public override IEnumerable<Dial> Dials
    {
        get
        {
            yield return Readout("finalThrust", "Thrust", thrust);
            yield return Readout("realIsp", "Specific Impulse", Isp);
            if (!info.ThrottleLocked) yield return ThrustLimiter();
            if (Part.Info.Gimbal is not null) yield return GimbalLock();
        }
    }

    private double Isp => exhaustSpeed / Scalar.StandardGravity;

    public override void Fit(FuelNetwork network, AirLoads air)
    {
        feed = network.FeedFor(Part, info);
        // Only docking moves a part, and a gimbal keeps its swing through staging.
        if (nozzles.Length > 0 && mountedAt.Equals(Part.Position)) return;
        var own = Part.NozzlesOf(info).ToList();
        nozzles = [.. own.Select(Mount)];
        meanDirection = Part.Rotation * own.Aggregate(Vec3.Zero, (sum, nozzle) => sum + nozzle.Direction) / own.Count;
        mountedAt = Part.Position;
    }

    public override void Trigger(string action, bool on)
    {
        switch (action)
        {
            case "toggle_gimbal":
                isGimbalLocked = !isGimbalLocked;
                break;
            case "activate_engine":
            case "toggle_engine" when !Part.EngineLit:
                Activate();
                break;
            case "shutdown_engine" or "toggle_engine" when !info.ThrottleLocked:
                ShutDown();
                break;
        }
    }

    public override void Activate() => Part.EngineLit = true;

    public EngineState Report(Quat control) => new(
        Part.Id,
        Part.Stage,
        Part.EngineLit,
        isFlamedOut,
        info.ThrottleLocked,
        thrust,
        FullThrust: FlowAt(Part.ThrustLimit) * exhaustSpeed,
        Isp,
        Direction: UnityAxes.Swap(control.Inverse * meanDirection));

    public override void Step(VesselSystems vessel)
    {
        exhaustSpeed = info.ExhaustSpeed(vessel.Around.Air.Pressure);
        if (info.BreathesAir) flowMultiplier = JetFlowMultiplier(vessel);
        if (HasFailed) flowMultiplier = 0;
        var throttle = info.ThrottleLocked ? 1 : vessel.Throttle;
        Spool(Part.EngineLit ? throttle * Part.ThrustLimit : 0, vessel.Step);
        thrust = 0;
        if (Part.EngineLit && vessel.Step != 0) Burn(vessel);
    }

    private static string ClassOf(CraftPart part) =>
        part.Info.Modules.FirstOrDefault(name => name == "ModuleEnginesFX") ?? "ModuleEngines";

    private void TakeMode()
    {
        info = Part.Engine!;
        leastSetting = info.MinThrust / info.MaxThrust;
        dregs = info.MaxFlow * DregsTime;
        airPerFuel = Jet.AirPerFuel(info);
    }

    /// <summary>The other mode spools up from nothing. Its feed comes with the refit that follows any button.</summary>
    private void SwitchMode()
    {
        Part.EngineMode = (Part.EngineMode + 1) % Part.Info.EngineModes.Count;
        TakeMode();
        (nozzles, setting, flowMultiplier, isFlamedOut) = ([], 0, 1, false);
    }

    private void Burn(VesselSystems vessel)
    {
        var flow = FlowAt(setting) * vessel.Scatter.Thrust;
        var canBurn = flowMultiplier > 0;
        var breath = canBurn ? Breathe(vessel, flow) : 0;
        var supplied = breath > 0 ? breath * feed.Burn(flow * breath * vessel.Step, dregs) : 0;
        // At idle it asks for nothing, so it stays as it was until propellant comes back.
        if (flow > 0 || !canBurn) isFlamedOut = supplied < LeastSupply;
        else isFlamedOut = isFlamedOut && feed.Drawable(dregs) < dregs;
        if (isFlamedOut || flow <= 0) return;

        thrust = flow * supplied * exhaustSpeed;
        vessel.Charge.Fill(alternatorRate * setting * vessel.Step);
        var nozzleThrust = thrust / nozzles.Length;
        foreach (var (point, centred, gimbal) in nozzles)
        {
            var push = gimbal is null || isGimbalLocked ? centred : gimbal.Steer(vessel, point, centred, nozzleThrust);
            vessel.Push(Part, push * nozzleThrust, point);
        }
    }

    private double JetFlowMultiplier(VesselSystems vessel) => vessel.Around.Air.HasOxygen && vessel.HasIntake
        ? Jet.FlowMultiplier(Part, vessel.Around.Air.Density, vessel.Mach)
        : 0;

    /// <summary>Each jet takes all the air that it wants of what is left, so one of a pair starves first.</summary>
    /// <returns>The share of that flow which has air; none if it is too little to keep the jet alight.</returns>
    private double Breathe(VesselSystems vessel, double flow)
    {
        var wanted = flow * airPerFuel;
        if (wanted <= 0) return 1;
        var share = Math.Min(1, vessel.IntakeAir / wanted);
        if (share < Jet.LimitsOf(Part).LeastSupply) return 0;
        vessel.IntakeAir -= share * wanted;
        return share;
    }

    private double FlowAt(double fraction) => info.MaxFlow * flowMultiplier * Scalar.Lerp(leastSetting, 1, fraction);

    // A first-order lag.
    private void Spool(double wanted, double step)
    {
        var speed = wanted > setting ? info.SpoolUpSpeed : info.SpoolDownSpeed;
        if (speed is not { } rate || Math.Abs(wanted - setting) <= Settled) setting = wanted;
        else setting = Scalar.Lerp(setting, wanted, Math.Min(1, rate * step));
    }

    private void ShutDown()
    {
        Part.EngineLit = false;
        isFlamedOut = false;
    }

    private MountedNozzle Mount(Nozzle nozzle) => new(
        Part.ToCraft(nozzle.Position),
        Part.Rotation * (misalignment * nozzle.Direction),
        Gimbal.For(Part, nozzle));

    private Dial ThrustLimiter()
    {
        void Set(double percent) => Part.ThrustLimit = percent / 100;
        return Slider("thrustPercentage", "Thrust Limiter", Part.ThrustLimit * 100, 0, 100, Set);
    }

    private Dial GimbalLock() => new(
        new PartFieldInfo("ModuleGimbal", "gimbalLock", "Gimbal", isGimbalLocked, Settable: true),
        locked => isGimbalLocked = (bool)locked);

    /// <summary>A nozzle in the craft's space, with its gimbal centred.</summary>
    private readonly record struct MountedNozzle(Vec3 Point, Vec3 Direction, Gimbal? Gimbal);
}
