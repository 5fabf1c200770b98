using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aerobraking.Laws;

/// <summary>When a pass through the air is worth making. The flight and its forecast both go by these.</summary>
/// <param name="Target">Metres from the centre to the circle that it is to end in.</param>
/// <param name="Ceiling">Metres from the centre within which an apoapsis is captured, and clear of moons.</param>
public sealed record BrakingRules(Body Body, double Target, double Ceiling)
{
    /// <summary>Each takes some minutes of the player's time.</summary>
    public const int MostPasses = 24;

    // m/s that a pass must save.
    private const double WorthAPass = 15;

    // The share of the way to a moon's sphere, or to the edge of its own, at which the ceiling lies.
    private const double CeilingShare = 0.95;

    // Depths of the air above it at which an apoapsis leaves time to turn round, and raise the periapsis.
    private const double LeastClearance = 0.3;

    // Seconds after it leaves the air by which a vessel that flew nose first has turned round to burn.
    private const double TurnTime = 20;

    // Burning from the periapsis on, it meets the second half of the air more slowly, and loses this much of the gain.
    private const double GainLostToBurn = 0.2;

    public double Top => Body.Radius + Body.Atmosphere!.Depth;

    /// <summary>Metres from the centre under which no pass may leave the apoapsis.</summary>
    public double Floor => Math.Max(Target, Top + LeastClearance * Body.Atmosphere!.Depth);

    /// <summary>Metres from the centre to the periapsis of a capture that keeps out of the air.</summary>
    public double ClearPeriapsis => Math.Min(Target, Top + LeastClearance / 2 * Body.Atmosphere!.Depth);

    public static BrakingRules For(IReadOnlyList<Body> bodies, Body body, double target) =>
        new(body, target, Math.Max(target, CeilingShare * PatchedConics.ClearRadius(bodies, body)));

    /// <summary>Tail first, and nose first.</summary>
    public static List<EntryShape> ShapesOf(Craft craft, IReadOnlyDictionary<CraftPart, double> masses) =>
        [new(craft, masses, isCapsule: false), new(craft, masses, isCapsule: false, isNoseFirst: true)];

    /// <summary>Degrees north, of an orbit's periapsis.</summary>
    public static double LatitudeOfPass(Conic orbit) => Math.Asin(orbit.EccentricityVector.Unit.Z) / Scalar.Degree;

    public bool IsCaptured(Conic orbit) => orbit.Apoapsis <= Ceiling / CeilingShare;

    /// <summary>For a vessel that is captured, with its orbit held where the burn would aim it.</summary>
    public bool IsWorthIt(Pass pass, Conic at, int passesFlown)
    {
        var withPass = (pass.Entry.Velocity - at.Velocity).Length + ToCircle(pass.Exit);
        return passesFlown < MostPasses && withPass + WorthAPass < ToCircle(at);
    }

    /// <summary>m/s from a closed orbit to the target on engines alone, by Hohmann's burns from its apoapsis.</summary>
    public double ToCircle(Conic orbit)
    {
        double SpeedAt(double apsis, double other) => Apsides.SpeedFor(Body.Mu, apsis, other);
        var far = orbit.Apoapsis;
        return Math.Abs(SpeedAt(far, Target) - SpeedAt(far, orbit.Periapsis))
            + Math.Abs(SpeedAt(Target, far) - SpeedAt(Target, Target));
    }

    /// <summary>m/s that it must burn in and after that pass, to be captured.</summary>
    public double BurnAfter(Pass pass, double acceleration)
    {
        var exit = pass.Exit;
        if (exit.Apoapsis <= Ceiling) return 0;
        if (pass.Shape.IsNoseFirst) return CaptureBurn.From(exit.At(exit.Epoch + TurnTime), Ceiling, acceleration);
        var periapsis = exit.At(exit.Epoch + exit.TimeToPeriapsis - (exit.IsClosed ? exit.Period : 0));
        return CaptureBurn.From(periapsis, Ceiling, acceleration) + GainLostToBurn * pass.Gain;
    }

    /// <summary>The orbit of a capture on engines alone, held by its state after the burn that aims it.</summary>
    public Conic ClearOfAir(Conic at)
    {
        var willDo = at.Periapsis >= (Top + ClearPeriapsis) / 2 && at.Periapsis <= Floor;
        return willDo ? at : EntryTargeting.Aimed(at, ClearPeriapsis);
    }

    /// <summary>For a vessel that is arriving: whether that pass makes its capture cheaper.</summary>
    public bool HelpsCapture(Pass pass, Conic at, double acceleration)
    {
        var clear = ClearOfAir(at);
        var powered = (clear.Velocity - at.Velocity).Length + CaptureBurn.AboutPeriapsis(clear, Ceiling, acceleration);
        return (pass.Entry.Velocity - at.Velocity).Length + BurnAfter(pass, acceleration) < powered;
    }
}
