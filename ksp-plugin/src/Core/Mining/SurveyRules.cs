using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Mining;

/// <summary>What the survey scanner needs.</summary>
public static class SurveyRules
{
    /// <summary>A guess, since no source gives it. With the smallest antenna it takes most of a Z-1k battery.</summary>
    public const double Mits = 150;

    public static double ChargeToSend(TransmitterInfo antenna) => Mits / antenna.PacketMits * antenna.PacketCharge;

    public static double TimeToSend(TransmitterInfo antenna) => Mits / antenna.PacketMits * antenna.PacketInterval;

    public static bool Allows(Body body, Conic orbit)
    {
        var (lowest, highest) = Altitudes(body);
        return Math.Abs(orbit.Inclination / Scalar.Degree - 90) < WireLimits.SurveyTilt
            && orbit.IsClosed
            && orbit.Periapsis - body.Radius > lowest
            && orbit.Apoapsis - body.Radius < highest;
    }

    /// <summary>For a message.</summary>
    public static string OrbitNeeded(Body body)
    {
        var (lowest, highest) = Altitudes(body);
        return Invariant($"an orbit within {WireLimits.SurveyTilt}° of polar, between {lowest:F0} and {highest:F0} m");
    }

    private static (double Lowest, double Highest) Altitudes(Body body) => (
        Math.Max(WireLimits.LowestSurvey, WireLimits.LowestSurveyRadii * body.Radius),
        Math.Min(WireLimits.HighestSurvey, WireLimits.HighestSurveyRadii * body.Radius));
}
