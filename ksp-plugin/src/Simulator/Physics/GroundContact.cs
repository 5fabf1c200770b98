using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Structure;

namespace KspMcp.Simulator.Physics;

/// <summary>
/// One vessel against the ground and the sea. It stands, sags, bounces, rolls, slides, tips or floats, and a part that
/// hits too hard breaks.
/// </summary>
/// <param name="solesDown">How many feet and tyres it starts with.</param>
public sealed class GroundContact(RigidBody body, int solesDown)
{
    // Metres: a point this near counts as touching, so that a craft at rest does not flicker in and out of contact.
    private const double ContactOffset = 0.02;

    // Metres. The hull's outermost points may miss the very lowest by a little.
    private const double Margin = 2;

    // Per second: what rolling on its hull takes off a spin.
    private const double RollingDrag = 1;

    private readonly List<Contact> contacts = [];

    // The part that makes each of those.
    private readonly List<CraftPart> touching = [];

    private readonly List<TyreContact> rolling = [];

    /// <summary>What the ground did to each part in the last step.</summary>
    public List<PartLoad> Loads { get; } = [];

    /// <summary>Call it between the two halves of a step.</summary>
    /// <param name="broken">Gains the parts that hit harder than they can bear.</param>
    /// <returns>Whether anything touches.</returns>
    public bool Resolve(Hull hull, Surroundings around, double ut, double step, List<CraftPart> broken)
    {
        Loads.Clear();
        var planet = around.World.Body;
        var altitude = body.Position.Length - planet.Radius;
        var groundSpeed = (body.Velocity - planet.SurfaceVelocityAt(body.Position)).Length;
        var reach = hull.Reach(body.Masses.Center, body.ToCraft(-body.Position.Unit));
        var lowest = altitude - 2 * Math.Abs(reach) - Margin - groundSpeed * step;
        var hasLoweredLegs = hull.Soles.Length > solesDown;
        solesDown = hull.Soles.Length;

        var isWet = around.IsOverSea && lowest < 0 && new Sea(body, planet, step).Float(hull, broken);
        if (lowest > around.Ground) return isWet;

        // A craft that rolls has left the place of the last sample.
        if (hull.Tyres.Length > 0) around.Sample(body.Position, ut);
        var normal = around.SurfaceNormal(body.Position, ut);
        var clearance = (altitude - around.Ground) * normal.Dot(body.Position.Unit);
        var ground = new Plane(planet, normal, body.ToCraft(normal), clearance, groundSpeed);
        // A leg that is lowered into the ground jacks the craft up. Left to its spring, it would throw it.
        if (hasLoweredLegs) ground = JackUp(hull, ground);
        return Stand(hull, ground, step, broken) || isWet;
    }

    private Plane JackUp(Hull hull, Plane ground)
    {
        var depth = Math.Max(0, -hull.Soles.Min(sole => ground.GapOf(BodyPoint.At(body, sole))));
        body.Position += ground.Normal * depth;
        return ground with { Clearance = ground.Clearance + depth };
    }

    private bool Stand(Hull hull, in Plane ground, double step, List<CraftPart> broken)
    {
        contacts.Clear();
        touching.Clear();
        rolling.Clear();
        var depth = 0.0;
        foreach (var (part, place) in hull.Points)
        {
            // Nearly all are, and a contact is costly even to leave unmade.
            if (IsOutOfReach(BodyPoint.At(body, place), ground, step)) continue;
            depth = Math.Max(depth, Scrape(part, place, ground, step, broken));
        }
        foreach (var tyre in hull.Tyres) depth = Math.Max(depth, Roll(tyre, hull, ground, step, broken));
        var isOnHull = contacts.Count > 0;
        foreach (var foot in hull.Feet)
        {
            if (Touch(BodyPoint.At(body, foot.Sole), ground, step) is not { } contact) continue;
            if (Breaks(foot.Leg, contact, broken)) continue;
            contacts.Add(contact with { Spring = foot.SpringUnder(body.Masses.Mass / hull.Feet.Length) });
            touching.Add(foot.Leg);
        }

        Contact.Solve(contacts, step, rolling);
        for (var i = 0; i < contacts.Count; i++)
            Loads.Add(LoadOf(touching[i], contacts[i].Impulse, contacts[i].Point, step));
        foreach (var tyre in rolling) Loads.Add(LoadOf(tyre.Tyre.Wheel.Part, tyre.Impulse, tyre.Point, step));
        body.Position += ground.Normal * depth;
        if (isOnHull) body.Spin -= (body.Spin - body.SpinWith(ground.Planet.RotationRate)) * (RollingDrag * step);
        return contacts.Count + rolling.Count > 0;
    }

    /// <summary>Adds the contact of a point that does not give, if it touches.</summary>
    /// <returns>Metres that it has sunk in.</returns>
    private double Scrape(CraftPart part, Vec3 place, in Plane ground, double step, List<CraftPart> broken)
    {
        var point = BodyPoint.At(body, place);
        if (Touch(point, ground, step) is not { } contact || Breaks(part, contact, broken)) return 0;
        contacts.Add(contact);
        touching.Add(part);
        return -ground.GapOf(point);
    }

    /// <summary>Adds the contact of a wheel, if it touches.</summary>
    /// <returns>Metres that it has sunk in, past the end of its strut's travel.</returns>
    private double Roll(Tyre tyre, Hull hull, in Plane ground, double step, List<CraftPart> broken)
    {
        var (part, normal) = (tyre.Wheel.Part, ground.NormalInCraft);
        if (!tyre.RollsOn(normal)) return Scrape(part, tyre.StopOn(normal), ground, step, broken);
        if (Touch(BodyPoint.At(body, tyre.SoleOn(normal)), ground, step) is not { } touch) return 0;
        if (Breaks(part, touch, broken, tyre.Wheel.Info.ImpactTolerance)) return 0;
        var spring = tyre.SpringUnder(body.Masses.Mass / hull.Soles.Length, ground.Planet.SurfaceGravity);
        var contact = new TyreContact(tyre, touch, spring);
        rolling.Add(contact);
        return -contact.GapAtStop;
    }

    private PartLoad LoadOf(CraftPart part, Vec3 impulse, BodyPoint point, double step) =>
        PartLoad.Push(part, body.ToCraft(impulse) / step, body.Masses.Center + point.Lever);

    private bool IsOutOfReach(in BodyPoint point, in Plane ground, double step)
    {
        var farthestMove = (ground.Speed + body.Spin.Length * point.Lever.Length) * step;
        return ground.GapOf(point) > ContactOffset + farthestMove;
    }

    /// <summary>Null for a point that stays clear of the ground in this step.</summary>
    private Contact? Touch(BodyPoint point, in Plane ground, double step)
    {
        if (IsOutOfReach(point, ground, step)) return null;
        var gap = ground.GapOf(point);

        // A foot whose strut has given is on the ground, not under it.
        var onGround = point with { Lever = point.Lever - ground.NormalInCraft * Math.Min(0, gap) };
        var contact = new Contact(onGround, ground.Normal, gap)
        {
            GroundVelocity = ground.Planet.SurfaceVelocityAt(onGround.Position),
        };
        return gap - Math.Max(0, contact.Closing) * step > ContactOffset ? null : contact;
    }

    private static bool Breaks(CraftPart part, in Contact contact, List<CraftPart> broken, double? tolerance = null)
    {
        if (contact.Closing <= Math.Min(part.Info.CrashTolerance, tolerance ?? double.MaxValue)) return false;
        broken.Add(part);
        return true;
    }

    /// <summary>The ground under a craft.</summary>
    /// <param name="Clearance">Metres from it to the centre of mass.</param>
    /// <param name="Speed">m/s of the craft over it.</param>
    private readonly record struct Plane(
        Body Planet, Vec3 Normal, Vec3 NormalInCraft, double Clearance, double Speed)
    {
        public double GapOf(BodyPoint point) => Clearance + point.Lever.Dot(NormalInCraft);
    }
}
