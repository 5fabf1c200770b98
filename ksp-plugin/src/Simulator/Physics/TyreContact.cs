using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Physics;

/// <summary>
/// Where a wheel rolls on the ground in one step, with the impulses that have built up there. It has no spin of its
/// own: its motor and brake act at the ground, as far as the tyre grips.
/// </summary>
public sealed class TyreContact
{
    // Of the load. No figure is published: this is a car tyre's on hard ground.
    private const double RollingResistance = 0.015;

    private readonly Tyre tyre;
    private readonly BodyPoint point;
    private readonly Vec3 groundVelocity;
    private readonly Vec3 normal, along, across;
    private readonly double normalMobility, alongMobility, acrossMobility;
    private readonly double gap;
    private readonly Spring spring;
    private double springImpulse, stopImpulse, alongImpulse, acrossImpulse;

    /// <param name="touch">Of its sole with no load on it.</param>
    public TyreContact(Tyre tyre, in Contact touch, Spring spring)
    {
        this.tyre = tyre;
        this.spring = spring;
        point = touch.Point;
        groundVelocity = touch.GroundVelocity;
        gap = touch.Gap;
        normal = touch.Normal;
        along = point.Body.ToInertial(tyre.Heading).Across(normal).Unit;
        across = normal.Cross(along);
        normalMobility = point.Mobility(normal);
        alongMobility = point.Mobility(along);
        acrossMobility = point.Mobility(across);
        GapAtStop = gap - tyre.Wheel.Info.Suspension.Travel * normal.Dot(point.Body.ToInertial(tyre.Wheel.Down));
    }

    public Tyre Tyre => tyre;
    public BodyPoint Point => point;

    /// <summary>kN·s that it has been given, in the inertial frame.</summary>
    public Vec3 Impulse => normal * Load + along * alongImpulse + across * acrossImpulse;

    /// <summary>Metres that its strut may yet give; negative where it has bottomed out and sunk in.</summary>
    public double GapAtStop { get; }

    private double Load => springImpulse + stopImpulse;
    private Vec3 Velocity => point.Velocity - groundVelocity;

    /// <summary>One round of the sequential impulses.</summary>
    public void Relax(double step)
    {
        Press(step);
        Grip(step);
    }

    private void Press(double step)
    {
        var before = Load;
        var closing = -Velocity.Dot(normal);
        var sprung = Math.Max(0, springImpulse + spring.Change(gap, closing, springImpulse, normalMobility, step));
        closing -= (sprung - springImpulse) * normalMobility;
        springImpulse = sprung;
        stopImpulse = Math.Max(0, stopImpulse + (closing - Math.Max(0, GapAtStop) / step) / normalMobility);
        point.Kick(normal * (Load - before));
    }

    private void Grip(double step)
    {
        var velocity = Velocity;
        var toStopAlong = alongImpulse - velocity.Dot(along) / alongMobility;
        var toStopAcross = acrossImpulse - velocity.Dot(across) / acrossMobility;
        var drive = tyre.Drive * step;
        var resistance = tyre.Brake * step + RollingResistance * Load;

        var locked = Held(Scalar.Hypot(toStopAlong, toStopAcross), Math.Max(alongMobility, acrossMobility));
        var (pull, push) = (toStopAlong * locked, toStopAcross * locked);
        if (Math.Abs(pull - drive) > resistance)
        {
            // The wheel turns, so its motor and its brake say what it gives along its way.
            pull = Scalar.Clamp(pull, drive - resistance, drive + resistance);
            push = toStopAcross * Held(Math.Abs(toStopAcross), acrossMobility);
            var size = Scalar.Hypot(pull, push);
            var most = tyre.Wheel.Info.Friction.Limit * tyre.Grip * Load;
            if (size > most) (pull, push) = (pull * most / size, push * most / size);
        }
        point.Kick(along * (pull - alongImpulse) + across * (push - acrossImpulse));
        (alongImpulse, acrossImpulse) = (pull, push);
    }

    /// <summary>The share that the tyre gives of an impulse which would leave it no slip.</summary>
    private double Held(double toStop, double mobility)
    {
        if (toStop <= 0) return 1;
        var friction = tyre.Wheel.Info.Friction;
        var bite = tyre.Grip * Load;
        // Its friction grows with the slip that is left after the step.
        var perImpulse = mobility / friction.SlipPerUnit;
        var coefficient = (friction.Adherent + toStop * perImpulse) / (1 + bite * perImpulse);
        return Math.Min(1, Math.Min(friction.Limit, coefficient) * bite / toStop);
    }
}
