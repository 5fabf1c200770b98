using KspMcp.Core.Analysis;
using KspMcp.Core.Analysis.Checks;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Driving.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Driving;

/// <summary>What all the phases of one drive share: the vessel on its wheels, its way, and what it has done.</summary>
public sealed class Rover
{
    // Seconds that the game's brakes take to let go.
    private const double BrakeRelease = 1;

    // m/s too fast at which the brakes help motors that have no more to give, and at which they help any.
    private const double Overspeed = 0.5, Runaway = 3;

    private readonly SpeedLaw speedLaw;
    private readonly SteeringLaw steeringLaw;

    // On the vessel's axes.
    private readonly Vec3 forwardAxis;
    private double brakedAt;

    public Rover(IHost host, IVessel vessel, VesselState state, DriveGoal goal)
    {
        Host = host;
        Vessel = vessel;
        State = state;
        Goal = goal;
        var craft = vessel.Describe();
        Parts = craft.Parts();
        var control = craft.ControlRotation();
        var down = control * UnityAxes.Swap(state.Attitude.Inverse * -state.Up);
        Drivetrain = Judged(Chassis.Under(Parts, down, control), Parts, state.Mass, state.Body.SurfaceGravity);
        UpAxis = UnityAxes.Swap(control.Inverse * Drivetrain.Chassis.Up);
        forwardAxis = UnityAxes.Swap(control.Inverse * Drivetrain.Chassis.Forward);
        Limits = new SpeedLimits(Drivetrain, goal.Speed);
        speedLaw = new SpeedLaw(Drivetrain, Limits);
        steeringLaw = new SteeringLaw(Drivetrain, Limits);
        Terrain = new Terrain(host.Universe, state.Body);
        Destination = Terrain.Place(goal.Latitude, goal.Longitude);
        Navigator = new Navigator(Terrain, state.Body, Drivetrain, Limits, Destination, OtherVessels());
        Battery = new Battery(vessel, state, Drivetrain);
        brakedAt = state.Ut;
        Sense();
    }

    public IHost Host { get; }
    public IVessel Vessel { get; }
    public VesselState State { get; }
    public DriveGoal Goal { get; }

    /// <summary>As they were at the start.</summary>
    public List<CraftPart> Parts { get; }

    public Drivetrain Drivetrain { get; }
    public SpeedLimits Limits { get; }
    public Terrain Terrain { get; }
    public Navigator Navigator { get; }
    public Battery Battery { get; }
    public Vec3 Destination { get; }

    /// <summary>What points at the sky when it stands on its wheels, on the vessel's axes.</summary>
    public Vec3 UpAxis { get; }

    public Vec3 Place { get; private set; }
    public Rolling Motion { get; private set; }

    /// <summary>Metres, as is the next.</summary>
    public double Driven { get; private set; }

    public double Miss { get; private set; }

    public int ChargeStops { get; set; }

    /// <summary>Times that it has been stuck on this leg.</summary>
    public int Setbacks { get; set; }

    /// <summary>Seconds that the rest of the way should take, without any stops.</summary>
    public double TimeRemaining => Navigator.Remaining(Place) / Limits.OnSlope(Drivetrain.SteepestSlope / 2);

    public Vec3 Forward => State.Attitude * forwardAxis;
    private Vec3 Top => State.Attitude * UpAxis;

    /// <exception cref="CommandException">It cannot drive.</exception>
    public static Drivetrain Judged(Chassis? chassis, List<CraftPart> parts, double mass, double gravity)
    {
        if (chassis is null && Chassis.WheelsOf(parts).Count == 0)
            throw Unfit("The vessel has no wheels.", "Have ksp_editor_design make one, with rover: true.");
        if (chassis is null)
            throw Unfit("None of its wheels points at the ground.", "If it has overturned, go back to a checkpoint.");
        var drivetrain = new Drivetrain(chassis, parts, mass, gravity);
        if (RoverChecks.Of(drivetrain).FirstOrDefault(finding => finding.IsError) is not { } fault) return drivetrain;
        throw Unfit(fault.Message, "ksp_flight_part_action sets a wheel's switches; the rest takes the editor.");
    }

    /// <summary>Once in each step, before a phase is asked.</summary>
    public void Sense()
    {
        var (forward, top) = (Forward, Top);
        var right = forward.Cross(top);
        var velocity = State.SurfaceVelocity;
        var turnRate = -State.AngularVelocity.Dot(UpAxis);
        var isFree = State is { IsOnGround: true, Packed: false } && State.Ut > brakedAt + BrakeRelease;
        var grade = forward.Dot(State.Up);
        var tilt = top.AngleTo(State.Up);
        Motion = new(velocity.Dot(forward), velocity.Dot(right), turnRate, grade, tilt, isFree, State.StepLength);
        Place = Terrain.Under(State.Position, State.Ut);
        Miss = DistanceTo(Destination);
        if (!State.Packed) Driven += Math.Abs(Motion.Speed) * State.StepLength;
        Battery.Read();
    }

    /// <summary>Metres over the ground.</summary>
    public double DistanceTo(Vec3 place) => Place.AngleTo(place) * State.Position.Length;

    /// <summary>Radians to the right of its nose.</summary>
    public double BearingOf(Vec3 place)
    {
        var up = State.Up;
        return -Forward.Across(up).AngleAbout(up, Terrain.Up(place, State.Ut).Across(up));
    }

    /// <summary>Along its route, at no more than a speed.</summary>
    public Demand Follow(Route route, double speed)
    {
        var aim = route.PlaceAhead(SteeringLaw.LookAhead(Motion.Speed));
        var curvature = steeringLaw.CurvatureTo(BearingOf(aim), DistanceTo(aim));
        return Move(Math.Min(speed, Limits.InTurn(curvature, Motion.Tilt)), curvature);
    }

    /// <param name="speed">m/s; negative to back.</param>
    /// <param name="curvature">Per metre, to the right.</param>
    public Demand Move(double speed, double curvature)
    {
        var throttle = speedLaw.Throttle(Motion, speed);
        var steering = steeringLaw.Stick(Motion, curvature);
        var excess = Math.Abs(Motion.Speed) - Math.Abs(speed);
        var motorsFail = speedLaw.IsSaturated || Battery.IsFlat;
        var brakes = motorsFail ? excess > Overspeed : Math.Abs(Motion.Speed) > Limits.Cruise + Runaway;
        if (brakes) brakedAt = State.Ut;
        return new Demand(Top, 0) { Wheels = new WheelDemand(State.IsOnGround ? throttle : 0, steering, brakes) };
    }

    /// <summary>On its brakes.</summary>
    public Demand Stand(double? until = null)
    {
        brakedAt = State.Ut;
        speedLaw.Rest();
        return new Demand(Top, 0, CoastUntil: until) { Wheels = new WheelDemand(0, 0, Brakes: true) };
    }

    private static CommandException Unfit(string message, string hint) => new(ErrorCode.CannotDrive, message, hint);

    private IEnumerable<Vec3> OtherVessels() =>
        from other in Host.Fleet.List()
        where other.Id != Vessel.Id && other.Body == State.Body
        where other.Situation is Situation.Landed or Situation.Prelaunch
        select Terrain.Under(other.Orbit.Position, other.Orbit.Epoch);
}
