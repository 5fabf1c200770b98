namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>Stands on its brakes while the next leg is found, a slice each step.</summary>
public sealed class RoutePlanning(Rover rover) : RoverPhase(rover)
{
    // Metres from its spot within which it has no need to move.
    private const double There = 5;

    private IEnumerator<bool>? slices;

    public override string Name => "planning_route";

    public override Phase Next()
    {
        if (Rover.DistanceTo(Rover.Navigator.Spot) < There) return new Parking(Rover);
        slices ??= Rover.Navigator.Plan(Rover.Place, WireLimits.MostTerrainPlaces).GetEnumerator();
        return slices.MoveNext() ? this : new Cruise(Rover);
    }

    public override Demand Fly() => Rover.Stand();
}
