using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Eva;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Hosting;

/// <summary>The flight scene, with the game's rules for staging and warp.</summary>
public sealed class SimFlight(Fleet fleet, Action recover, Func<bool> allowsNodes, IEva eva) : IFlight
{
    // Seconds for which staging is dead after each stage.
    private const double StagingCooldown = 0.5625;

    // Rails warp is refused above this felt acceleration, in m/s².
    private const double RailsAcceleration = 0.1 * Scalar.StandardGravity;

    // Metres of altitude below which the game's world turns with the planet.
    private const double RotatingFrameBelow = 100_000;

    private static readonly double[] RailsRates = [1, 5, 10, 50, 100, 1000, 10_000, 100_000];
    private static readonly double[] PhysicsRates = [1, 2, 3, 4];
    private static readonly Warp NoWarp = new(WarpMode.Rails, 0, 1);

    private double stagedAt;

    public Fleet Fleet { get; private set; } = fleet;
    public IVessel? Vessel => Fleet.Active;
    public IEva Eva => eva;
    public IManeuverNodes? Nodes => allowsNodes() ? Fleet.Active : null;

    /// <summary>Stands for a hand on the keys.</summary>
    public bool IsPlayerSteering { get; set; }

    /// <summary>The game would save it.</summary>
    public bool IsSettled => Fleet.Active?.Dynamics switch
    {
        null => true,
        { Mover: Walker { Hold: not null } } => false,
        { IsOnGround: true } landed => landed.IsStanding,
        var flying => flying.Around.Air.Density <= 0 && flying.FeltAcceleration <= RailsAcceleration,
    };

    public Warp Warp { get; private set; } = NoWarp;

    public bool CanStage =>
        Fleet.Active is { Stage: > 0, IsPacked: false } active && active.Dynamics.Ut - stagedAt >= StagingCooldown;

    public bool IsOnRails => Warp is { Mode: WarpMode.Rails, Index: > 0 };

    public void Begin(Fleet next)
    {
        Fleet = next;
        stagedAt = double.NegativeInfinity;
        Warp = NoWarp;
    }

    public void SetWarp(WarpMode mode, int index)
    {
        var rates = mode == WarpMode.Rails ? RailsRates : PhysicsRates;
        index = Math.Min(index, rates.Length - 1);
        while (mode == WarpMode.Rails && index > 0 && !AllowsRails(index)) index--;
        Warp = new Warp(mode, index, rates[index]);
        if (Fleet.Active is { } active) active.IsPacked = IsOnRails;
    }

    public void Stage()
    {
        if (!CanStage || Fleet.Active is not { } active) return;
        stagedAt = active.Dynamics.Ut;
        Fleet.FireStage(active);
        active.CountStageLate();
    }

    public bool TakePlayerInput()
    {
        var wasSteering = IsPlayerSteering;
        IsPlayerSteering = false;
        return wasSteering;
    }

    public void Recover() => recover();

    /// <returns>The game seconds that have passed.</returns>
    public double Step(double ut)
    {
        if (IsOnRails) SetWarp(Warp.Mode, Warp.Index);
        var step = Simulation.StepLength * Warp.Rate;
        Fleet.Step(ut, step, IsOnRails);
        if (IsOnRails && Fleet.Active?.Dynamics.Altitude < RotatingFrameBelow) TurnWithPlanet(step);
        return step;
    }

    // On rails a vessel keeps its rotation in the game's world, and not against the stars.
    private void TurnWithPlanet(double step)
    {
        foreach (var vessel in Fleet.Vessels)
        {
            var dynamics = vessel.Dynamics;
            if (dynamics.IsOnGround || !Fleet.IsNear(vessel)) continue;
            var turn = Quat.AxisAngle(Vec3.UnitZ, dynamics.Planet.RotationRate * step);
            dynamics.Body.Orientation = (turn * dynamics.Body.Orientation).Unit;
        }
    }

    private bool AllowsRails(int index)
    {
        if (Fleet.Active?.Dynamics is not { } vessel) return true;
        if (vessel.Mover is Walker { Hold: not null }) return false;
        if (vessel.IsOnGround) return vessel.IsStanding && vessel.Systems.Force.LengthSquared == 0;
        if (vessel.FeltAcceleration > RailsAcceleration) return false;
        var planet = vessel.Planet;
        var floor = Math.Max(planet.WarpAltitudes[index], planet.Atmosphere?.Depth ?? vessel.Around.Surface);
        // The floor must hold for all of the next step, or a long one could jump through the air.
        return LowestRadius(vessel.Orbit, Simulation.StepLength * RailsRates[index]) - planet.Radius >= floor;
    }

    private static double LowestRadius(Conic orbit, double duration)
    {
        var wait = orbit.TimeToPeriapsis;
        if (wait > 0 && wait < duration) return orbit.Periapsis;
        return Math.Min(orbit.Position.Length, orbit.At(orbit.Epoch + duration).Position.Length);
    }
}
