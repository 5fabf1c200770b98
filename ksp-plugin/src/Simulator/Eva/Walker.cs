using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Physics;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Eva;

/// <summary>
/// How a kerbal moves: as a point mass that keeps upright, on a ladder, on foot, afloat or by jetpack. The figures are
/// those of the game's KerbalEVA module.
/// </summary>
public sealed class Walker : IMover
{
    // Units a second at full thrust.
    private const double PackFlow = 0.025;

    // m/s of a blow that knocks a kerbal down, and the seconds until they are up again.
    private const double StumbleSpeed = 3.5, RecoveryTime = 3;

    // Metres that the ground may drop away under a walker before that is a fall.
    private const double StepDown = 0.35;

    // m/s² at which a swimmer gains and loses speed. No figure is published.
    private const double Stroke = 1;

    private readonly Dynamics dynamics;
    private readonly CraftPart part;
    private readonly Queue<KerbalControls> pending;
    private bool isOnFoot;
    private bool hasLooked;
    private double fallenFor;
    private Vec3 facing;

    public Walker(Dynamics dynamics)
    {
        this.dynamics = dynamics;
        part = dynamics.Frame.Parts[0];
        pending = new(Enumerable.Repeat(default(KerbalControls), dynamics.Systems.Scatter.ControlDelay));
        facing = Body.ToInertial(Vec3.UnitZ);
        isOnFoot = dynamics.IsOnGround && HeightOfFeet < StepDown;

        // The game weighs a kerbal in its own way, and keeps the propellant elsewhere.
        part.ExtraMass = 0;
        if (part.Tanks.Count == 0) part.Tanks.AddRange(new CraftPart(part.Id, part.Info).Tanks);
    }

    public KerbalControls Controls { get; set; }

    /// <summary>Null off the ladder.</summary>
    public LadderHold? Hold { get; private set; }

    /// <summary>Seconds for which the kerbal takes no keys.</summary>
    public double BusyFor { get; set; }

    /// <summary>What is brought about when that time is up.</summary>
    public Action? Pending { get; set; }

    public Tank Pack => part.Tanks[0];
    public double PackAcceleration => Pack.Amount > 0 ? WireLimits.JetpackThrust / Body.Masses.Mass : 0;
    public Vec3 Facing => facing;

    public Stance Stance => this switch
    {
        { Hold: not null } => Stance.OnLadder,
        { isOnFoot: false } => Stance.Floating,
        { fallenFor: > 0 } => Stance.Fallen,
        _ => dynamics.Around.IsOverSea ? Stance.Swimming : Stance.Standing,
    };

    private RigidBody Body => dynamics.Body;
    private Vec3 Up => Body.Position.Unit;
    private Vec3 GroundVelocity => dynamics.Planet.SurfaceVelocityAt(Body.Position);

    // A swimmer is in the water up to the middle.
    private double HeightOfFeet =>
        dynamics.Altitude - dynamics.Around.Surface - (dynamics.Around.IsOverSea ? 0 : KerbalFigures.HalfHeight);

    public void Grab(LadderHold? hold)
    {
        Hold = hold;
        if (hold is null) return;

        isOnFoot = false;
        Cling(hold);
    }

    /// <summary>Call it once the vessels nearby have moved too.</summary>
    public void Follow(List<SimVessel> near)
    {
        // As in the game, a kerbal who was saved on a ladder takes hold of it again.
        if (!hasLooked && !isOnFoot && Hold is null) Grab(Reachable(near));
        hasLooked = true;
        if (Hold is { IsStale: true }) Grab(Reachable(near));
        if (Hold is not null && !near.Contains(Hold.Vessel)) Hold = null;
        if (Hold is not null) Cling(Hold);

        if (BusyFor > 0 || Pending is not { } deed) return;
        Pending = null;
        deed();
    }

    public LadderHold? Reachable(IEnumerable<SimVessel> near) =>
        near.Select(vessel => LadderHold.Near(vessel, Body.Position)).FirstOrDefault(hold => hold is not null);

    public (bool Touches, bool IsStill) Move(double step, List<CraftPart> broken)
    {
        pending.Enqueue(Controls);
        var keys = pending.Dequeue();
        if (BusyFor > 0 || fallenFor > 0) keys = default;
        BusyFor = Math.Max(0, BusyFor - step);
        fallenFor = Math.Max(0, fallenFor - step);
        if (Hold is { } hold) return Climb(hold, keys.Climb, step);

        var thrust = Burn(keys.Thrust ?? Vec3.Zero, step);
        var isIdle = thrust.LengthSquared + keys.Walk.LengthSquared == 0;
        if (isOnFoot && isIdle && (Body.Velocity - GroundVelocity).Length < 1e-9)
        {
            Body.Ride(dynamics.Planet.RotationRate, step);
            return (true, true);
        }

        Fly(thrust, step, broken);
        dynamics.Around.Sample(Body.Position, dynamics.Ut + step);
        var isLifted = thrust.Dot(Up) / Body.Masses.Mass > dynamics.Planet.Mu / Body.Position.LengthSquared;
        var touches = HeightOfFeet <= 0 || (isOnFoot && !isLifted && HeightOfFeet < StepDown);
        if (touches) Tread(keys.Walk, step, broken);
        isOnFoot = touches;
        Turn(touches ? keys.Walk : keys.Facing);
        return (touches, false);
    }

    private void Cling(LadderHold hold)
    {
        var point = hold.Point;
        Body.Position = point.Position;
        Body.Velocity = point.Velocity;
        Body.Orientation = hold.Orientation;
    }

    // On a ladder a kerbal shares the vessel's situation, and at its foot steps off on to the ground.
    private (bool Touches, bool IsStill) Climb(LadderHold hold, Vec3 direction, double step)
    {
        var isAground = hold.Vessel.Dynamics.IsOnGround;
        if (direction.LengthSquared > 0) hold.Climb(direction, step);
        if (isAground && direction.Dot(Up) < 0 && HeightOfFeet <= 0) (Hold, isOnFoot) = (null, true);

        Body.Position += Body.Velocity * step;
        return (isAground, false);
    }

    /// <returns>kN.</returns>
    private Vec3 Burn(Vec3 setting, double step)
    {
        if (Pack.Amount <= 0) return Vec3.Zero;

        var share = setting.LimitedTo(1);
        Pack.Amount = Math.Max(0, Pack.Amount - PackFlow * share.Length * step);
        return share * (WireLimits.JetpackThrust * dynamics.Systems.Scatter.Thrust);
    }

    private void Fly(Vec3 thrust, double step, List<CraftPart> broken)
    {
        var frame = dynamics.Frame;
        var drag = frame.Air.Load(dynamics.Systems).Force;
        frame.Heating.Step(dynamics.Systems, frame.Air, broken);
        Body.Spin = Vec3.Zero;
        Body.Accelerate(Body.ToCraft(thrust) + drag, Vec3.Zero, dynamics.Planet.Mu, step);
        Body.Drift(step);
    }

    private void Tread(Vec3 walk, double step, List<CraftPart> broken)
    {
        var isAfloat = dynamics.Around.IsOverSea;
        var normal = isAfloat ? Up : dynamics.Around.SurfaceNormal(Body.Position, dynamics.Ut + step);
        Body.Position -= Up * HeightOfFeet;
        var velocity = Body.Velocity - GroundVelocity;
        if (velocity.Length > part.Info.CrashTolerance) broken.Add(part);
        if (!isOnFoot && velocity.Length > StumbleSpeed) fallenFor = RecoveryTime;

        // On a slope the kerbal keeps the heading, and not the direction along the ground that is nearest to it.
        var heading = walk.Across(Up);
        var along = (heading - Up * (heading.Dot(normal) / Up.Dot(normal))).Unit;
        var weight = dynamics.Planet.Mu / Body.Position.LengthSquared * normal.Dot(Up);
        var grip = isAfloat ? Stroke : KerbalFigures.Friction * weight;
        var sliding = velocity.Across(normal);
        var change = (along * KerbalFigures.WalkingSpeed - sliding).LimitedTo(grip * step);
        Body.Velocity = GroundVelocity + sliding + change;
    }

    private void Turn(Vec3 wanted)
    {
        if (wanted.LengthSquared > 0) facing = wanted.Unit;
        Body.Orientation = Quat.Look(Up, facing);
    }
}
