using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// Holds an engine that runs on charge to what the batteries can spare. In a shadow it then waits for the Sun, and
/// leaves enough for the probe core and the wheels.
/// </summary>
public sealed class ChargeLimiter(IVessel vessel, VesselState state, Propulsion propulsion)
{
    // Shares of the batteries: the engine is shut at the first, and may run at full throttle above the second.
    private const double Reserve = 0.05, Ample = 0.1;

    // Seconds between readings of the charge.
    private const double Interval = 0.2;

    private Craft? surveyed;
    private bool runsOnCharge;
    private double readAt = double.NegativeInfinity;
    private double highestThrottle = 1;

    public double Limit(double throttle)
    {
        if (throttle <= 0 || propulsion.Rcs is not null) return throttle;
        if (surveyed != propulsion.Craft)
        {
            surveyed = propulsion.Craft;
            runsOnCharge = surveyed.Parts().Exists(IsLitAndElectric);
        }
        if (!runsOnCharge) return throttle;
        if (state.Ut - readAt >= Interval) Read();
        return Math.Min(throttle, highestThrottle);
    }

    private void Read()
    {
        readAt = state.Ut;
        var charge = vessel.Resources().FirstOrDefault(total => total.Name == ResourceInfo.ElectricCharge);
        var share = charge.Capacity > 0 ? charge.Amount / charge.Capacity : 1;
        highestThrottle = Scalar.Clamp((share - Reserve) / (Ample - Reserve), 0, 1);
    }

    private static bool IsLitAndElectric(CraftPart part) =>
        part is { EngineLit: true, Engine: { } engine }
        && engine.Propellants.Any(propellant => propellant.Resource.Name == ResourceInfo.ElectricCharge);
}
