using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>Chooses the lap on which to deorbit: the body's rotation carries a site nearer to the plane.</summary>
public static class PassSelection
{
    // m/s that the wait alone may cost, past which more laps would seldom be chosen.
    private const double DearestWait = 120;

    // The site moves little in a lap, so a fixed-point iteration on the time of the burn settles in a few rounds.
    private const int Refinements = 6;

    /// <summary>The time to burn, on the pass for which the change of plane and the wait cost least.</summary>
    /// <param name="siteAt">The site's inertial direction, by time.</param>
    /// <param name="angle">Radians from the burn to the site.</param>
    /// <param name="duration">Seconds from the burn to the landing.</param>
    /// <param name="lapCost">m/s that are worth paying to land an orbit sooner.</param>
    public static double BurnTime(
        Conic orbit,
        Func<double, Vec3> siteAt,
        double earliest,
        double angle,
        double duration,
        double lapCost = WireLimits.LandingLapCost)
    {
        var normal = orbit.Momentum.Unit;
        var meanMotion = Scalar.Turn / orbit.Period;
        double RadiansEarly(double burn) => orbit.At(burn).Position.AngleAbout(normal, siteAt(burn + duration)) - angle;

        var best = (Ut: earliest, Cost: double.PositiveInfinity);
        var ut = earliest;
        for (var lap = 0; lap * lapCost < best.Cost && (lap < 2 || lap * lapCost < DearestWait); lap++)
        {
            ut += Scalar.Wrap(RadiansEarly(ut), Scalar.Turn) / meanMotion;
            for (var i = 0; i < Refinements; i++) ut += Scalar.WrapSigned(RadiansEarly(ut)) / meanMotion;
            var offPlane = Math.Abs(Math.PI / 2 - siteAt(ut + duration).AngleTo(normal));
            var cost = orbit.Velocity.Length * offPlane + lap * lapCost;
            if (cost < best.Cost && ut >= earliest) best = (ut, cost);
            ut += orbit.Period / 2;
        }
        return best.Ut;
    }
}
