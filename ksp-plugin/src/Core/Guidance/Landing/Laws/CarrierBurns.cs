using KspMcp.Core.FuelFlow;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>
/// A crasher stage: what hangs under the lander does the first of the braking, and is dropped with fuel left if need
/// be, so that it is well clear by the end.
/// </summary>
public static class CarrierBurns
{
    // The most of the speed that it takes off.
    private const double Share = WireLimits.CarrierShare;

    /// <summary>It could hardly hold the vessel up, as a nuclear stage often cannot.</summary>
    public static bool IsWeak(Burn burn, double gravity) =>
        burn.ThrustVacuum < WireLimits.LeastCarrierTwr * gravity * burn.StartMass;

    /// <summary>The carrier's burns, cut short by the rocket equation where they have done their share.</summary>
    /// <param name="speed">m/s that the whole braking takes off.</param>
    public static IEnumerable<Burn> Cut(IEnumerable<Burn> burns, double speed)
    {
        var budget = Share * speed;
        foreach (var burn in burns)
        {
            if (budget <= 0) yield break;
            var exhaustSpeed = burn.ThrustVacuum / burn.Flow;
            var fuel = burn.StartMass * (1 - Math.Exp(-budget / exhaustSpeed));
            yield return burn with { Duration = Math.Min(burn.Duration, fuel / burn.Flow) };
            budget -= burn.DeltaVVacuum;
        }
    }
}
