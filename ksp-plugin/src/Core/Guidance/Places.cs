namespace KspMcp.Core.Guidance;

public static class Places
{
    /// <summary>Degrees; null if neither was given.</summary>
    public static (double Latitude, double Longitude)? Spot(this LandingPlace place) => place switch
    {
        { Latitude: { } latitude, Longitude: { } longitude } => (latitude, longitude),
        { Latitude: not null } => throw place.Source.Missing("longitude"),
        { Longitude: not null } => throw place.Source.Missing("latitude"),
        _ => null,
    };
}
