using KspMcp.Core.Events;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Navigation;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Flight;

/// <summary>Turns changes in one vessel's state into events.</summary>
public sealed class FlightMonitor
{
    // m/s of climb or fall that must be seen between one apsis and the next: thrust and air make it waver near zero.
    private const double CoastingApsisSpeed = 0.01;
    private const double ForcedApsisSpeed = 5;

    // A climbing rocket has flipped when it is this far off the airflow, with this many Pa·rad of side load.
    private const double FlipAngle = 45 * Scalar.Degree;
    private const double FlipSideLoad = 2500;

    // Seconds after a staging or a part action in which parts that leave were meant to.
    private const double SeparationTime = 1;

    // Seconds in which all of those have left, from the first. What goes later has been hit by them.
    private const double PartingTime = 0.2;

    // Metres up to which a vessel that has left the ground with its engines off is only bouncing.
    private const double BounceHeight = 5;

    private readonly VesselState state;
    private readonly IEventSink events;
    private readonly EngineMonitor engines;
    private Reading last;
    private double separatesUntil = double.NegativeInfinity;
    private double partedAt = double.NegativeInfinity;
    private bool hasFlipped;
    private bool hasTouchedDown;

    // As the events have it, to which a bounce is no flight.
    private bool isOnGround;

    // 1 once it is surely climbing, -1 once it is surely falling, and 0 before either.
    private int climbSign;

    public FlightMonitor(VesselState state, IEventSink events)
    {
        this.state = state;
        this.events = events;
        engines = new EngineMonitor(state, events);
        last = new Reading(state);
        isOnGround = state.IsOnGround;
    }

    private double AngleOfAttack => state.Nose.AngleTo(state.SurfaceVelocity);

    private bool IsBouncing =>
        hasTouchedDown && state is { Throttle: 0, HeightAboveGround: < BounceHeight } && !engines.AnyThrust;

    public void ExpectSeparation() => separatesUntil = state.Ut + SeparationTime;

    /// <param name="burntPart">One that heat has just destroyed.</param>
    public void Observe(string? burntPart)
    {
        ObserveStage();
        engines.Observe();
        ObserveGround();
        ObserveDamage(burntPart);
        ObserveLink();
        ObserveSphere();
        ObserveApsides();
        ObserveAttitude();
        last = new Reading(state);
    }

    public void ReportLoss(double deltaVSpent, string? burntPart) =>
        events.Emit(new VesselLostEvent { ContactPoint = Contact(), DeltaVSpent = deltaVSpent, BurntPart = burntPart });

    public void ReportAttitudeLost()
    {
        if (hasFlipped) return;
        hasFlipped = true;
        events.Emit(new AttitudeLostEvent
        {
            FlightPoint = Point(),
            AngleOfAttack = AngleOfAttack / Scalar.Degree,
            DynamicPressure = state.DynamicPressure,
        });
    }

    private void ObserveStage()
    {
        if (state.Stage == last.Stage) return;
        // The game's count of stages may lag behind the parts.
        if (state.Ut > partedAt + PartingTime) ExpectSeparation();
        events.Emit(new StageChangedEvent { Stage = state.Stage, Previous = last.Stage, Mass = state.Mass });
    }

    private void ObserveGround()
    {
        if (isOnGround == (state.IsOnGround || IsBouncing)) return;
        isOnGround = !isOnGround;
        hasTouchedDown = isOnGround;
        if (isOnGround) events.Emit(new TouchdownEvent { ContactPoint = Contact() });
        else events.Emit(new LiftoffEvent { FlightPoint = Point() });
    }

    private void ObserveDamage(string? burntPart)
    {
        if (state.LastBreak is var (part, parent, _) && state.LastBreak != last.LastBreak)
            events.Emit(new JointBrokeEvent { FlightPoint = Point(), PartId = part, ParentId = parent });
        var lost = last.PartCount - state.PartCount;
        if (lost > 0 && state.Ut > separatesUntil)
            events.Emit(new PartLostEvent { Lost = lost, PartCount = state.PartCount, BurntPart = burntPart });
        else if (lost > 0) (partedAt, separatesUntil) = (state.Ut, Math.Min(separatesUntil, state.Ut + PartingTime));
        if (last.Commandable && !state.Commandable) events.Emit(new CommandabilityLostEvent { FlightPoint = Point() });
    }

    private void ObserveLink()
    {
        if (state.Signal.IsLinked == last.IsLinked) return;
        var signal = LinkCommands.FiguresOf(state);
        if (state.Signal.IsLinked) events.Emit(new LinkRegainedEvent { SignalFigures = signal });
        else events.Emit(new LinkLostEvent { SignalFigures = signal });
    }

    private void ObserveSphere()
    {
        if (state.Body.Name == last.Body.Name) return;
        climbSign = 0;
        events.Emit(new SphereChangedEvent { Body = state.Body.Name, Previous = last.Body.Name });
    }

    private void ObserveApsides()
    {
        if (isOnGround)
        {
            climbSign = 0;
            return;
        }
        var climb = state.VerticalSpeed;
        if (climb * climbSign < 0)
        {
            ReportApsis();
            climbSign = 0;
            return;
        }
        var isForced = state.AirDensity > 0 || engines.AnyThrust;
        var sureSpeed = isForced ? ForcedApsisSpeed : CoastingApsisSpeed;
        if (Math.Abs(climb) > sureSpeed) climbSign = Math.Sign(climb);
    }

    private void ReportApsis()
    {
        if (climbSign > 0) events.Emit(new ApoapsisEvent { FlightPoint = Point() });
        else events.Emit(new PeriapsisEvent { FlightPoint = Point() });
    }

    private void ObserveAttitude()
    {
        if (state.IsOnGround || state.AirDensity <= 0)
        {
            hasFlipped = false;
            return;
        }
        if (state.VerticalSpeed <= 0 || !engines.AnyThrust) return;
        var angle = AngleOfAttack;
        if (angle > FlipAngle && angle * state.DynamicPressure > FlipSideLoad) ReportAttitudeLost();
    }

    private FlightPoint Point() => new() { Altitude = state.Altitude, SurfaceSpeed = state.SurfaceVelocity.Length };

    // The speeds are those of the last step in the air: by this one the ground has taken them.
    private ContactPoint Contact() => new()
    {
        Situation = state.Situation,
        Altitude = state.Altitude,
        VerticalSpeed = last.VerticalSpeed,
        HorizontalSpeed = last.HorizontalSpeed,
    };

    /// <summary>What the next step is compared with.</summary>
    private readonly struct Reading(VesselState state)
    {
        public int Stage { get; } = state.Stage;
        public int PartCount { get; } = state.PartCount;
        public JointBreak? LastBreak { get; } = state.LastBreak;
        public bool Commandable { get; } = state.Commandable;
        public bool IsLinked { get; } = state.Signal.IsLinked;
        public Body Body { get; } = state.Body;

        // They are wanted only at a contact, so each step keeps just what they come from.
        public double VerticalSpeed => Velocity.Dot(Position.Unit);
        public double HorizontalSpeed => (Velocity - Body.SurfaceVelocityAt(Position)).Across(Position.Unit).Length;

        private Vec3 Position { get; } = state.Position;
        private Vec3 Velocity { get; } = state.Velocity;
    }
}
