using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>What guidance's status says of a landing.</summary>
public static class LandingReport
{
    // Metres from a chosen place within which it was hit: with no air, under power through air, and as a capsule.
    private const double OnSpot = 50, OnSpotThroughAir = 200, OnSpotAsCapsule = 5000;

    // Metres within which a site is swapped for better ground. One that is farther off was found after a miss.
    private const double FurthestMove = 700;

    public static LandingStatus Status(Lander lander)
    {
        (double Latitude, double Longitude)? site = lander.Site is { } place ? lander.Terrain.Coordinates(place) : null;
        return new LandingStatus
        {
            DeorbitState = lander.HasDeorbited ? DeorbitState.Complete : DeorbitState.Pending,
            Latitude = site?.Latitude,
            Longitude = site?.Longitude,
            Touchdown = Touchdown(lander),
            Warning = Warning(lander),
        };
    }

    public static string Outcome(Lander lander, VesselState state)
    {
        var (latitude, longitude) = lander.Body.CoordinatesOf(state.Position, state.Ut);
        var verb = state.Situation == Situation.Splashed ? "Splashed down" : "Landed";
        var place = Invariant($"{lander.Body.Name} at {latitude:F4}, {longitude:F4}");
        return Invariant($"{verb} on {place}, at {lander.Contact?.Sink:F1} m/s{MissClause(lander)}.");
    }

    /// <summary>For the end of a sentence; empty if no place was chosen.</summary>
    public static string MissClause(Lander lander) =>
        lander.ChosenPlace is null ? "" : Invariant($", {lander.Rest?.Miss:F0} m from the chosen place");

    /// <summary>The speeds are the latest until contact, and the other figures zero until it lies still.</summary>
    private static TouchdownFigures? Touchdown(Lander lander)
    {
        if (lander.Contact is not { } contact) return null;
        var rest = lander.Rest ?? new RestingState(Miss: 0, Tilt: 0, LostParts: []);
        return new TouchdownFigures
        {
            VerticalSpeed = -contact.Sink,
            HorizontalSpeed = contact.Drift,
            MissDistance = lander.ChosenPlace is null ? null : rest.Miss,
            Tilt = rest.Tilt / Scalar.Degree,
            PartsLost = rest.LostParts.Count,
        };
    }

    /// <summary>What a landing can succeed in spite of; null if there is nothing.</summary>
    private static string? Warning(Lander lander)
    {
        if (lander.Rest is not { } rest) return null;
        var sentences = new List<string>();
        var throughAir = lander.Layout.IsCapsule ? OnSpotAsCapsule : OnSpotThroughAir;
        if (rest.Miss > (lander.Body.Atmosphere is null ? OnSpot : throughAir))
        {
            sentences.Add(Invariant($"It missed the chosen place by {rest.Miss:F0} m."));
            if (WasSiteMoved(lander)) sentences.Add("The ground there was too steep for its legs.");
            else if (lander.Body.Atmosphere is not null) sentences.Add("It could not make up for the air that it met.");
        }
        if (rest.LostParts.Count > 0) sentences.Add($"It lost {Nearest.Some(rest.LostParts)} on the way down.");
        return sentences.Count > 0 ? string.Join(" ", sentences) : null;
    }

    private static bool WasSiteMoved(Lander lander) =>
        lander.ChosenPlace!.Value.AngleTo(lander.Site!.Value) * lander.Body.Radius is > OnSpot and < FurthestMove;
}
