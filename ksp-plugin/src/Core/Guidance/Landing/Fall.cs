using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>What a fall keeps while its engines go on and off.</summary>
public sealed class Fall(Lander lander)
{
    // Metres over the ground at which a stop is aimed, which the final descent needs.
    private const double FinalDescentRoom = 40;

    // Metres of travel within which the ground is taken to be that below, which saves asking the game.
    private const double Nearby = 40;

    // Seconds for which a prediction of what the parachutes will do is kept.
    private const double TrustTime = 0.5;

    // To keep its parachutes packed, it needs so many times its speed in Δv, or so many seconds before they must fill.
    private const double FuelToWait = 3, OpeningLead = 5;

    // Metres short of its site for which it does not wait.
    private const double NearEnough = 30;

    // Metres up, above which a fall through thin air is far from all that it must do.
    private const double FarUp = 20_000;

    // Seconds of falling that are kept clear of the canopies' filling, and of the ground.
    private const double EventLead = 6;

    // m/s of sink under which its canopies have filled.
    private const double HangingSink = 20;

    private readonly DragObserver drag = new();
    private ImpactPredictor? predictor;
    private RangeControl? range;
    private (bool Suffice, Vec3 Place, double Ut)? canopies;

    public ParachuteControl Parachutes { get; } = new(lander);
    public HazardAvoidance Hazards { get; } = new(lander);
    public AirGauge Gauge { get; } = new(lander.State, lander.Rocket.Propulsion);
    public RangeControl Range => range ??= new RangeControl(lander, this);
    public ImpactPredictor Predictor => predictor ??= new ImpactPredictor(lander);

    private VesselState State => lander.State;

    /// <summary>As <see cref="DragObserver.DragFactor"/> gives it.</summary>
    public double DragFactor => drag.DragFactor;

    /// <summary>It is high in thin air, or hangs under parachutes that are neither opening nor filling.</summary>
    public bool IsUneventful
    {
        get
        {
            if (lander.HasCarrier || lander.IsPinpoint) return false;
            var heightSoon = State.HeightAboveGround + EventLead * Math.Min(0, State.VerticalSpeed);
            if (!Parachutes.AreOut) return heightSoon > FarUp && State.DynamicPressure < PhysicsWarpLimit.ThinAir;
            if (!Parachutes.HaveSettled || State.Mach > 1) return false;
            var hangs = lander.Layout.IsCapsule && State.VerticalSpeed > -HangingSink;
            return heightSoon > (hangs ? 0 : Math.Max(Predictor.OpeningHeight, HazardAvoidance.LookHeight));
        }
    }

    /// <summary>Call it once a step.</summary>
    public void Update()
    {
        var motion = lander.Rocket.Motion;
        lander.Contact = (-motion.Climb, motion.SurfaceVelocity.Across(motion.Up).Length);
        drag.Update(motion, lander.Thrust, State.DynamicPressure, State.Ut, State.StepLength);
        if (!Parachutes.AreOut) Gauge.Update();
        Parachutes.Update(WouldParachutesLeaveItShort);
    }

    /// <summary>Whether the parachutes will slow it in time, though they have yet to fill.</summary>
    public bool CanWaitForParachutes()
    {
        if (State.Body.Atmosphere is null || !lander.Layout.HasParachutes) return false;
        // Its engines are behind its shields, which it cannot safely drop at speed.
        if (lander.HasCovers && State.HeightAboveGround > Predictor.OpeningHeight / 2) return true;
        if (canopies is { } known && State.Ut - known.Ut < TrustTime) return known.Suffice;
        var ground = lander.Terrain.Radius(canopies?.Place ?? lander.PlaceBelow);
        var (suffice, place) = Predictor.TryParachutes(ground, Gauge.DragScale, Parachutes.AreOut);
        canopies = (suffice, place, State.Ut);
        return suffice;
    }

    /// <summary>A range trigger: it keeps them packed, if it can, until they will stop it on its site.</summary>
    private bool WouldParachutesLeaveItShort()
    {
        if (!lander.IsPinpoint || Parachutes.AreOut || lander.Schedule.IsEmpty) return false;
        var thrust = lander.Thrust.Length;
        var canWait = lander.Rocket.Propulsion.IsThrusting
            ? CanStopAt(1) && lander.Schedule.DeltaVLeft(State.Mass) > FuelToWait * State.SurfaceVelocity.Length
            : State.HeightAboveGround + OpeningLead * State.VerticalSpeed > Predictor.OpeningHeight;
        if (!canWait) return false;
        var end = Predictor.UnderThrust(lander.Rocket.Motion, State.Ut, thrust, Gauge.DragScale);
        var track = lander.Terrain.Under(State.SurfaceVelocity.Across(State.Up), State.Ut);
        return (lander.Site!.Value - end).Dot(track) * State.Body.Radius > NearEnough;
    }

    /// <summary>Metres over the ground from where a burn at this throttle would stop it, to the site.</summary>
    public Vec3 MissOfStop(double throttle)
    {
        var motion = lander.Rocket.Motion;
        var stop = StoppingHeight.Predict(motion, State.Mass, lander.Schedule, throttle, DragFactor);
        var site = lander.ApproachFrom(motion, State.Ut);
        return site.Toward * site.Range - motion.SurfaceVelocity.Across(motion.Up).Unit * stop.Range;
    }

    /// <summary>Whether a burn at this share of the planned thrust, from now, would stop it in time.</summary>
    public bool CanStopAt(double throttle)
    {
        var motion = lander.Rocket.Motion;
        var stop = StoppingHeight.Predict(motion, State.Mass, lander.Schedule, throttle, DragFactor);
        var contactAltitude = motion.Altitude - State.HeightAboveGround;
        var rise = stop.Range < Nearby ? 0 : Math.Max(0, RiseAhead(motion, stop.Range));
        return stop.Altitude > contactAltitude + rise + FinalDescentRoom;
    }

    /// <summary>Metres by which the surface, so far along the track, is above that below.</summary>
    private double RiseAhead(in StateVector motion, double range)
    {
        var terrain = lander.Terrain;
        var track = terrain.Under(motion.SurfaceVelocity.Across(motion.Up), State.Ut);
        var ahead = terrain.Radius(terrain.Along(lander.PlaceBelow, track, range)) - State.Body.Radius;
        var below = State.Body.HasOcean ? Math.Max(0, State.TerrainAltitude) : State.TerrainAltitude;
        return ahead - below;
    }
}
