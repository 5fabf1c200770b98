using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Physics;

/// <summary>A strut's spring, in kN/m, and its damper, in kN·s/m.</summary>
public readonly record struct Spring(double Stiffness, double Damping)
{
    /// <summary>What to add to its impulse: by backward Euler, which stays stable in physics warp.</summary>
    public double Change(double gap, double closing, double impulse, double mobility, double step)
    {
        var impulsePerSpeed = (Damping + Stiffness * step) * step;
        var wanted = -gap * Stiffness * step + impulsePerSpeed * closing;
        return (wanted - impulse) / (1 + impulsePerSpeed * mobility);
    }
}

/// <summary>
/// Where a vessel touches the ground or another vessel, or would within a step, with the impulses that have built up
/// there. Contacts are solved by sequential impulses, and nothing bounces but a spring.
/// </summary>
/// <param name="normal">Towards the point, from what it touches, in the inertial frame.</param>
/// <param name="gap">Metres; negative where the two overlap.</param>
public struct Contact(BodyPoint point, Vec3 normal, double gap)
{
    private const int Iterations = 12;

    // Coulomb's coefficient.
    private const double Friction = 0.8;

    // The coefficient up to which a foot holds fast: the stock legs' frictionAdherent, which is a slope of 6°.
    private const double FootAdhesion = 0.1;

    // m/s of slip for each unit of the coefficient beyond that. No figure is published: this gives 0.1 m/s on 15°.
    private const double FootCreep = 0.6;

    private double normalImpulse;
    private Vec3 frictionImpulse;

    /// <summary>The point of another vessel that it touches; null for the ground.</summary>
    public BodyPoint? Other { get; init; }

    /// <summary>Of the ground that it touches.</summary>
    public Vec3 GroundVelocity { get; init; }

    /// <summary>For a foot; null where the contact is rigid.</summary>
    public Spring? Spring { get; init; }

    public readonly Vec3 Normal => normal;
    public readonly double Gap => gap;
    public readonly BodyPoint Point => point;

    /// <summary>kN·s that it has been given, in the inertial frame.</summary>
    public readonly Vec3 Impulse => normal * normalImpulse + frictionImpulse;

    /// <summary>m/s at which the gap shrinks.</summary>
    public readonly double Closing => -RelativeVelocity.Dot(normal);

    private readonly Vec3 RelativeVelocity => point.Velocity - (Other?.Velocity ?? GroundVelocity);

    public static void Solve(List<Contact> contacts, double step, List<TyreContact>? tyres = null)
    {
        for (var iteration = 0; iteration < Iterations; iteration++)
        {
            for (var i = 0; i < contacts.Count; i++)
            {
                var contact = contacts[i];
                contact.Press(step);
                contact.Grip();
                contacts[i] = contact;
            }
            for (var i = 0; i < tyres?.Count; i++) tyres[i].Relax(step);
        }
    }

    private void Press(double step)
    {
        var change = Spring is { } spring ? SpringChange(spring, step) : RigidChange(step);
        var press = Math.Max(0, normalImpulse + change);
        Kick(normal * (press - normalImpulse));
        normalImpulse = press;
    }

    /// <summary>It may close the gap in this step, and no more.</summary>
    private readonly double RigidChange(double step) => (Closing - Math.Max(0, gap) / step) / Mobility(normal);

    private readonly double SpringChange(Spring spring, double step) =>
        spring.Change(gap, Closing, normalImpulse, Mobility(normal), step);

    private void Grip()
    {
        var slip = RelativeVelocity.Across(normal);
        var toStop = frictionImpulse - slip / Mobility(slip.Unit);
        var coefficient = Spring is null ? Friction : Math.Min(Friction, FootFriction(toStop));
        var grip = toStop.LimitedTo(coefficient * normalImpulse);
        Kick(grip - frictionImpulse);
        frictionImpulse = grip;
    }

    /// <summary>It grows with the slip that is left after the step, so that a foot creeps down a slope.</summary>
    /// <param name="toStop">The impulse that would leave no slip.</param>
    private readonly double FootFriction(Vec3 toStop)
    {
        var perImpulse = Mobility(toStop.Unit) / FootCreep;
        return (FootAdhesion + toStop.Length * perImpulse) / (1 + normalImpulse * perImpulse);
    }

    private readonly double Mobility(Vec3 direction) => point.Mobility(direction) + (Other?.Mobility(direction) ?? 0);

    private readonly void Kick(Vec3 impulse)
    {
        point.Kick(impulse);
        Other?.Kick(-impulse);
    }
}
