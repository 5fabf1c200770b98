using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Devices;
using KspMcp.Simulator.Physics;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Structure;

namespace KspMcp.Simulator.Vessels;

/// <summary>Moves one vessel through time: under its forces, on rails, or at rest on the ground.</summary>
public sealed class Dynamics
{
    // A vessel on the ground that stays slower than this, in m/s and rad/s, for this many seconds has come to rest.
    private const double RestingSpeed = 0.01, RestingTime = 1;

    // m/s over the ground up to which the game allows rails warp, a save and recovery.
    private const double StandingSpeed = 0.3;

    // Seconds clear of the ground before it counts as flying, so that a bounce or a scrape is not a flight.
    private const double AirborneTime = 0.1;

    // Seconds over which the felt acceleration is smoothed.
    private const double FeltTime = 0.1;

    private readonly GroundContact ground;

    // m/s over the ground from which a vessel has left its launch site, and is no longer PRELAUNCH.
    private const double RollingSpeed = 2.5;

    // Seconds for which it has been still on the ground, and clear of it.
    private double stillFor, clearFor;
    private bool hasFlown;

    /// <summary>At rest on the ground.</summary>
    private Dynamics(Airframe frame, RigidBody body, World world, Scatter scatter, double ut)
    {
        Frame = frame;
        Ut = ut;
        stillFor = RestingTime;
        ground = new GroundContact(body, frame.Hull.Soles.Length);
        var around = new Surroundings(world, scatter.GroundError);
        Systems = new VesselSystems { Body = body, Scatter = scatter, Around = around };
        Refit(frame);
    }

    public Airframe Frame { get; private set; }
    public VesselSystems Systems { get; }
    public double Ut { get; set; }

    /// <summary>Null for a rigid body.</summary>
    public IMover? Mover { get; set; }

    /// <summary>m/s² from all but gravity.</summary>
    public double FeltAcceleration { get; private set; }

    /// <summary>Null while nothing can bend it: on rails, in clamps, and at rest on the ground.</summary>
    public FlexibleBody? Flex { get; private set; }

    public RigidBody Body => Systems.Body;
    public Surroundings Around => Systems.Around;
    public Body Planet => Around.World.Body;
    public Conic Orbit => new(Planet.Mu, Body.Position, Body.Velocity, Ut);
    public double Altitude => Body.Position.Length - Planet.Radius;
    public bool IsOnGround => clearFor < AirborneTime;
    public bool IsAtRest => stillFor >= RestingTime;

    /// <summary>On the ground or afloat, and as still as the game asks. It may yet creep or bob.</summary>
    public bool IsStanding => IsOnGround && Systems.Airspeed.Length < StandingSpeed;

    public Situation Situation => IsOnGround ? SituationOnGround() : SituationInFlight();

    /// <summary>Metres from the centre of mass to the top of the hull.</summary>
    public double HeightAboveCenter => Frame.Hull.Reach(Body.Masses.Center, Body.ToCraft(Body.Position.Unit));

    private bool IsUnpowered => Systems.Force.LengthSquared == 0 && !Systems.WheelsStir;

    public static Dynamics From(VesselRecord record, Airframe frame, Scatter scatter)
    {
        var body = new RigidBody(frame.Masses) { Position = record.State.Position, Orientation = record.Orientation };
        body.Ride(record.World.Body.RotationRate, 0);
        var dynamics = new Dynamics(frame, body, record.World, scatter, record.State.Epoch)
        {
            hasFlown = record.Situation != Situation.Prelaunch,
        };
        if (!record.IsOnGround) dynamics.Place(record.World, record.State, record.Orientation);
        dynamics.Work(0);
        return dynamics;
    }

    /// <summary>Where it will be if nothing pushes it.</summary>
    public (World World, Conic State) At(double ut)
    {
        if (!IsOnGround) return Spheres.Coast(Around.World, Orbit, ut);
        var position = Quat.AxisAngle(Vec3.UnitZ, Planet.RotationRate * (ut - Ut)) * Body.Position;
        return (Around.World, new Conic(Planet.Mu, position, Planet.SurfaceVelocityAt(position), ut));
    }

    public void Refit(Airframe frame)
    {
        if (frame.Hull.Points.Length != Frame.Hull.Points.Length) stillFor = 0;
        Frame = frame;
        Body.Reweigh(frame.Masses);
        Systems.Hull = frame.Hull;
        Systems.Charge = frame.Charge;
        Systems.HasIntake = frame.HasIntake;
        Systems.ControlFrom(frame.Craft.ControlRotation());
        Sense();
    }

    public Dynamics SplitOff(Airframe piece)
    {
        var other = new Dynamics(piece, Body.SplitOff(piece.Masses), Around.World, Systems.Scatter, Ut)
        {
            stillFor = 0,
            clearFor = clearFor,
            hasFlown = true,
        };
        // As in the game, an engine that is dropped while it burns goes on at the throttle that it had.
        other.Systems.Throttle = Systems.Throttle;
        other.Work(0);
        return other;
    }

    /// <summary>Puts it in flight, with no spin.</summary>
    public void Place(World world, Conic state, Quat orientation)
    {
        Body.Orientation = orientation;
        Body.Spin = Vec3.Zero;
        Flex = null;
        stillFor = 0;
        clearFor = AirborneTime;
        hasFlown = true;
        Enter(world, state);
    }

    /// <summary>Something has knocked it, so it may no longer be at rest.</summary>
    public void Wake() => stillFor = 0;

    /// <summary>Lets the devices work, without moving. A step of 0 only brings their readings up to date.</summary>
    public void Work(double step)
    {
        Systems.Clear();
        Systems.Step = step;
        Systems.Surplus = 0;
        foreach (var device in Frame.Devices) device.Step(Systems);
        Systems.Charge.Fill(Systems.Surplus);
        Frame.Masses.Update();
        Body.Reweigh(Frame.Masses);
    }

    /// <param name="broken">Gains the parts that the ground or the heat destroys.</param>
    public void Step(double step, List<CraftPart> broken)
    {
        Work(step);
        if (Mover is not null) NoteContact(Mover.Move(step, broken), step);
        else if (Frame.IsClamped || (IsAtRest && IsUnpowered)) Ride(step);
        else Move(step, broken);
        Ut += step;
        if (Spheres.Entered(Around.World, Orbit) is { } next)
            Enter(next, Spheres.Transfer(Around.World, next, Orbit));
        else
            Sense();
    }

    public void StepOnRails(double step)
    {
        Work(step);
        Body.Spin = Vec3.Zero;
        Flex = null;
        FeltAcceleration = 0;
        if (IsOnGround)
        {
            Body.Ride(Planet.RotationRate, step);
            Enter(Around.World, new Conic(Planet.Mu, Body.Position, Body.Velocity, Ut + step));
            return;
        }
        var (world, state) = Spheres.Coast(Around.World, Orbit, Ut + step);
        Enter(world, state);
    }

    private Situation SituationOnGround()
    {
        if (!hasFlown) return Situation.Prelaunch;
        return Around.IsOverSea ? Situation.Splashed : Situation.Landed;
    }

    private Situation SituationInFlight()
    {
        if (Altitude < Planet.Atmosphere?.Depth) return Situation.Flying;
        var orbit = Orbit;
        if (orbit.Periapsis < Planet.Radius + (Planet.Atmosphere?.Depth ?? 0)) return Situation.SubOrbital;
        return orbit.Apoapsis > Planet.SphereOfInfluence ? Situation.Escaping : Situation.Orbiting;
    }

    private void NoteContact((bool Touches, bool IsStill) contact, double step)
    {
        clearFor = contact.Touches ? 0 : clearFor + step;
        stillFor = contact.IsStill ? stillFor + step : 0;
    }

    private void Ride(double step)
    {
        Flex = null;
        Body.Ride(Planet.RotationRate, step);
    }

    private void Move(double step, List<CraftPart> broken)
    {
        if (Flex?.Describes(Frame) != true) Flex = new FlexibleBody(Frame, Systems.Scatter, Flex);
        var masses = Frame.Masses;
        var airspeed = Systems.Airspeed;
        var (drag, twist) = Frame.Air.Load(Systems);
        var misdirection = Flex.Misdirection(Systems);
        var force = Systems.Force + misdirection.Force + drag;
        FeltAcceleration = Scalar.Lerp(FeltAcceleration, force.Length / masses.Mass, Math.Min(1, step / FeltTime));
        Body.Accelerate(force, Systems.Torque + misdirection.Torque + twist, Planet.Mu, step);
        var touches = ground.Resolve(Frame.Hull, Around, Ut + step / 2, step, broken);
        Flex.Step(Systems, ground);
        Frame.Heating.Step(Systems, Frame.Air, broken);
        Body.Drift(step);
        clearFor = touches ? 0 : clearFor + step;
        hasFlown |= !IsOnGround || airspeed.Length > RollingSpeed;
        var isStill = touches && IsUnpowered && airspeed.Length < RestingSpeed && Body.Spin.Length < RestingSpeed;
        stillFor = isStill ? stillFor + step : 0;
    }

    private void Enter(World world, Conic state)
    {
        if (world != Around.World) Systems.Around = new Surroundings(world, Systems.Scatter.GroundError);
        Body.Position = state.Position;
        Body.Velocity = state.Velocity;
        Ut = state.Epoch;
        Sense();
    }

    private void Sense()
    {
        Around.Sample(Body.Position, Ut);
        Systems.Airspeed = Body.ToCraft(Body.Velocity - Planet.SurfaceVelocityAt(Body.Position));
        Systems.Mach = Around.Air.Density > 0 ? Systems.Airspeed.Length / Around.Air.SpeedOfSound : 0;
        var depth = Frame.Hull.Reach(Frame.Masses.Center, Body.ToCraft(-Body.Position.Unit));
        Systems.HeightAboveGround = Math.Max(0, Altitude - Around.Surface - depth);
        Systems.IsOnGround = IsOnGround;
    }
}
