using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aerobraking.Laws;

/// <summary>Flies a whole aerocapture on paper, by the same <see cref="BrakingRules"/> as the flight.</summary>
/// <param name="acceleration">m/s² of its engines.</param>
public sealed class BrakingForecast(BrakingRules rules, List<EntryShape> shapes, AirTable air, double acceleration)
{
    // The share of the estimated drag that is counted on.
    private const double LeastDrag = 0.85;

    private readonly List<Pass> passes = [];
    private double deltaV;

    /// <param name="orbit">Held by its state at the first chance to burn.</param>
    public AerocaptureReply From(Conic orbit)
    {
        var began = orbit.Epoch;
        if (!rules.IsCaptured(orbit)) orbit = Capture(orbit);
        var captureDeltaV = deltaV;
        var corridor = new Corridor(shapes, air, rules.Floor, AirDoubt.Unmeasured.WithDrag(LeastDrag));
        orbit = AtApoapsis(orbit);
        while (corridor.Search(orbit).Last() is { } pass && rules.IsWorthIt(pass, orbit, passes.Count))
        {
            Fly(pass, orbit);
            orbit = AtApoapsis(pass.Exit);
        }
        deltaV += rules.ToCircle(orbit);

        var hottest = passes.Select(pass => pass.Hottest).OrderByDescending(skin => skin.Heat).FirstOrDefault();
        return new AerocaptureReply
        {
            DeltaV = deltaV,
            CaptureDeltaV = captureDeltaV,
            AirDeltaV = passes.Sum(pass => pass.Gain),
            Passes = passes.Count,
            Duration = orbit.Epoch + orbit.Period / 2 - began,
            IsNoseFirst = passes.Count > 0 && passes[0].Shape.IsNoseFirst,
            Heat = hottest?.Heat ?? 0,
            PartId = hottest?.PartId,
        };
    }

    private static Conic AtApoapsis(Conic orbit) => orbit.At(orbit.Epoch + orbit.TimeToApoapsis);

    private Conic Capture(Conic at)
    {
        var planned = new Corridor(shapes, air, rules.Floor, AirDoubt.Unmeasured).Search(at).Last();
        if (planned is null || !rules.HelpsCapture(planned, at, acceleration))
        {
            var clear = rules.ClearOfAir(at);
            deltaV += (clear.Velocity - at.Velocity).Length;
            return Captured(clear, CaptureBurn.AboutPeriapsis(clear, rules.Ceiling, acceleration));
        }
        var thin = new AirPasses(planned.Shape, air, LeastDrag) { FollowsHeat = false };
        var pass = planned with { Exit = thin.Fly(planned.Entry) ?? planned.Exit };
        Fly(pass, at);
        if (pass.Exit.Apoapsis <= rules.Ceiling) return pass.Exit;
        return Captured(pass.Entry, rules.BurnAfter(pass, acceleration));
    }

    private Conic Captured(Conic orbit, double burn)
    {
        var periapsis = orbit.At(orbit.Epoch + orbit.TimeToPeriapsis);
        var impulse = CaptureBurn.Impulse(periapsis, rules.Ceiling);
        // An engine that is too weak for this spirals in, at about twice the impulse.
        deltaV += Scalar.IsFinite(burn) ? burn : 2 * impulse;
        return periapsis.After(periapsis.Velocity.Unit * -impulse);
    }

    private void Fly(Pass pass, Conic at)
    {
        deltaV += (pass.Entry.Velocity - at.Velocity).Length;
        passes.Add(pass);
    }
}
