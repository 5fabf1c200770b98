using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>An aircraft as its phases and its pilot see it. What it has measured outlasts a run.</summary>
public sealed class Aircraft
{
    // Seconds for which its envelope is kept.
    private const double EnvelopeLife = 0.5;

    // Seconds over which the lift that is asked for is smoothed, and the most m/s³ by which it changes. A surface
    // that is slammed over lags behind the stick, and an unstable airframe is lost in that time.
    private const double LiftTime = 0.2, MostJerk = 6;

    // The share of its limit from which the hottest part makes it slow down, and by what share of its speed.
    private const double TooHot = 0.85, Cooling = 0.9;

    // The share of the intakes' air that several jets may ask for. If one starved, it would yaw the craft round.
    private const double AirMargin = 0.95;

    // Times the speed that its throttle keeps an unstable airframe to, which a descent may reach.
    private const double SteadyMargin = 1.1;

    // The cosine of the steepest bank whose drag is counted.
    private const double SteepestTurn = 0.5;

    private double envelopeAt;
    private (double Ut, double Asked)? lift;
    private int shapedParts;
    private Craft shapedFrom = null!;

    public Aircraft(IHost host, IVessel vessel, VesselState state, StagingOptions staging)
    {
        Host = host;
        Vessel = vessel;
        State = state;
        Staging = staging;
        Terrain = new Terrain(host.Universe, state.Body);
        Propulsion = new Propulsion(vessel, state, staging, mayUseRcs: false);
        Air = new AirData(state);
        Attitude = new AirAttitudeController(state, Air, new PartEstimates(state, Propulsion));
        Sense();
    }

    public IHost Host { get; }
    public IVessel Vessel { get; }
    public VesselState State { get; }
    public StagingOptions Staging { get; }
    public Terrain Terrain { get; }
    public Propulsion Propulsion { get; }
    public AirData Air { get; }
    public AirAttitudeController Attitude { get; }
    public AircraftShape Shape { get; private set; } = null!;
    public PowerPlant Plant { get; private set; } = null!;
    public Envelope Envelope { get; private set; } = null!;

    /// <summary>When it was last flown.</summary>
    public double SensedAt { get; private set; }

    /// <summary>The guard that overruled a phase in this step; null if none did.</summary>
    public string? Limit { get; set; }

    /// <summary>The place below it.</summary>
    public Vec3 Place => Terrain.Under(State.Position, State.Ut);

    /// <summary>It has too little fuel to count on its engines, which only stretch a final approach.</summary>
    public bool MustGlide { get; set; }

    /// <summary>Its lit engines could hold it up somewhere.</summary>
    public bool IsPowered =>
        !MustGlide && Propulsion.FullThrust > 0 && Plant.Fuel > 0 && (Plant.HasJets || Envelope.Band is not null);

    public double TurnRadius => PathLaw.TurnRadius(Air.Speed, Air.Air.Gravity);

    /// <summary>Radians of its nose above the level.</summary>
    public double Pitch => Math.PI / 2 - State.Nose.AngleTo(State.Up);

    private double BankCosine => Air.LiftDirection.Dot(State.Up.Across(Air.Heading).Unit);

    public void Sense()
    {
        Limit = null;
        SensedAt = State.Ut;
        Propulsion.Update();
        var isReshaped = Propulsion.Craft != shapedFrom;
        if (isReshaped) Reshape();
        Air.Update(Shape.Polar);
        if (!isReshaped && State.Ut - envelopeAt < EnvelopeLife) return;
        Envelope = new Envelope(Shape, Plant, Air, Attitude, State);
        envelopeAt = State.Ut;
    }

    /// <summary>After its engines have been changed over.</summary>
    public void Reread()
    {
        Propulsion.Reread();
        Reshape();
        Envelope = new Envelope(Shape, Plant, Air, Attitude, State);
    }

    /// <summary>Radians by which it must turn right, to move that way.</summary>
    public double TurnTo(Vec3 course) => -Air.Track.AngleAbout(State.Up, course);

    /// <summary>The level direction of a place, and the metres to it.</summary>
    public (Vec3 Course, double Distance) WayTo(Vec3 place)
    {
        var there = Terrain.Up(place, State.Ut);
        return (there.Across(State.Up).Unit, there.AngleTo(State.Up) * State.Body.Radius);
    }

    /// <summary>
    /// Radians of climb at which its speed settles at some figure. Its drag is taken as that of a steady turn: the drag
    /// of the moment follows each pull on the stick, and would set it swinging.
    /// </summary>
    public double AngleToKeep(double speed)
    {
        var load = Math.Cos(Air.PathAngle) / Math.Max(SteepestTurn, BankCosine);
        var drag = (Envelope.Level with { Mass = State.Mass * load }).Drag(Air.Air, Air.Speed) / State.Mass;
        return PathLaw.AngleToKeepSpeed(Air.Push.Dot(Air.Heading) - drag, Air.Speed - speed, Air.Air.Gravity);
    }

    /// <summary>The line that it is moving along, as a strip.</summary>
    public Strip LineAhead()
    {
        var ahead = Terrain.Under(Terrain.Along(State.Up, Air.Track, TurnRadius + 1), State.Ut);
        return new Strip(State.Body, Place, ahead, State.TerrainAltitude, IsRunway: false);
    }

    /// <summary>What follows a path as nearly as is safe.</summary>
    public Demand Follow(in FlightPath path)
    {
        var gravity = Air.Air.Gravity;
        // One that answers late is steered by where its path will be by then, or it would overshoot each time.
        var swerve = (Air.Felt - State.Up * Air.NetGravity) * (Attitude.Sluggishness / Air.Speed);
        var climb = (WithinSpeeds(path) - Air.PathAngle - swerve.Dot(State.Up.Across(Air.Heading))) * path.Urgency;
        var turn = (TurnTo(path.Course) - swerve.Dot(Air.Track.Cross(State.Up))) * path.Urgency;
        var upward = PathLaw.Upward(Air.Speed, Air.PathAngle, climb, gravity) - gravity + Air.NetGravity;
        var mostAngle = Math.Min(Envelope.MostAngle, path.MostAngle ?? Math.PI);
        var bank = PathLaw.Bank(Air.Speed, turn, upward, LiftAt(mostAngle), gravity);
        var wanted = PathLaw.Lift(upward, BankCosine);
        var angle = SafeAngleFor(wanted, mostAngle);
        return OnWings(angle, Scalar.Clamp(bank, -path.MostBank, path.MostBank), Throttle(path.Speed));
    }

    /// <summary>An attitude against the airflow, with no sideslip.</summary>
    /// <param name="bank">Radians to the right, about its path.</param>
    public Demand OnWings(double angleOfAttack, double bank, double throttle)
    {
        var down = Quat.AxisAngle(Air.Heading, bank) * -State.Up.Across(Air.Heading).Unit;
        return new Demand(Air.Heading, throttle)
        {
            Axis = new Vec3(0, Math.Sin(angleOfAttack), Math.Cos(angleOfAttack)),
            Roll = new RollTarget(Vec3.UnitY, down),
        };
    }

    /// <summary>Radians of attack at which it has so many m/s² across its path.</summary>
    public double AngleFor(double across)
    {
        var onWings = (across - Air.Push.Dot(Air.LiftDirection)) * State.Mass / State.DynamicPressure;
        return Shape.Polar.AngleFor(onWings - Air.LiftError, State.Mach);
    }

    /// <summary>The throttle for a speed; none to glide.</summary>
    public double Throttle(double? speed)
    {
        if (speed is not { } wanted) return 0;
        if (State.Hottest?.Fraction > TooHot) (wanted, Limit) = (Math.Min(wanted, Cooling * Air.Speed), "heat");
        if (wanted > Envelope.SteadySpeed) (wanted, Limit) = (Envelope.SteadySpeed, Limit ?? "instability");
        var error = Math.Min(wanted, Envelope.MostSpeed) - Air.Speed;
        var acceleration = (Air.Felt + Air.Gravity).Dot(Air.Heading);
        var full = Propulsion.FullThrust / State.Mass;
        return WithinAir(ThrottleLaw.Throttle(error, acceleration, Air.Push.Length, full, Plant.SpoolUpSpeed));
    }

    /// <summary>As much of a throttle as starves none of several jets.</summary>
    public double WithinAir(double throttle)
    {
        if (Plant.Engines.Count < 2 || Plant.AirShare(Air.Air, Air.Speed) is not (< 1 and var share)) return throttle;
        if (throttle > AirMargin * share) Limit ??= "intakes";
        return Math.Min(throttle, AirMargin * share);
    }

    /// <summary>Radians of attack for so many m/s² across its path, or as many as are safe.</summary>
    private double SafeAngleFor(double wanted, double mostAngle)
    {
        const double gravity = Scalar.StandardGravity;
        var bearable = Scalar.Clamp(wanted, PathLaw.LeastLoad * gravity, PathLaw.MostLoad * gravity);
        if (bearable < wanted) Limit = "overload";
        // After other steering it goes on from the lift that it has.
        var asked = lift is { } last && State.Ut - last.Ut < LiftTime ? last.Asked : Air.Felt.Dot(Air.LiftDirection);
        var jerk = Scalar.Clamp((bearable - asked) / Math.Max(LiftTime, State.StepLength), -MostJerk, MostJerk);
        lift = (State.Ut, asked += jerk * State.StepLength);
        var angle = AngleFor(asked);
        if (angle > mostAngle) Limit = "stall";
        return Scalar.Clamp(angle, -Envelope.MostAngle / 2, mostAngle);
    }

    private void Reshape()
    {
        shapedFrom = Propulsion.Craft;
        Shape = new AircraftShape(shapedFrom, State.PartCount == shapedParts ? Shape : null);
        shapedParts = State.PartCount;
        Plant = new PowerPlant(shapedFrom, State.Stage);
    }

    /// <summary>m/s² across its path.</summary>
    private double LiftAt(double angle) =>
        (Shape.Polar.At(angle, State.Mach).Lift + Air.LiftError) * State.DynamicPressure / State.Mass;

    /// <summary>The path's angle, or the nearest that leaves it neither too slow nor too fast.</summary>
    private double WithinSpeeds(in FlightPath path)
    {
        var mostSpeed = Math.Min(path.MostSpeed ?? double.PositiveInfinity, Envelope.MostSpeed);
        if (path.Speed is not null) mostSpeed = Math.Min(mostSpeed, SteadyMargin * Envelope.SteadySpeed);
        var lowest = Math.Min(0, AngleToKeep(mostSpeed));
        return Math.Min(AngleToKeep(path.LeastSpeed), Math.Max(lowest, path.PathAngle));
    }
}
