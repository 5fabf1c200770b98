using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero.Winged;

/// <summary>Level flight at full power.</summary>
/// <param name="Surplus">kN of its thrust that drag leaves.</param>
/// <param name="Flow">Tonnes a second.</param>
public readonly record struct JetTrial(double Altitude, double Mach, double Thrust, double Surplus, double Flow)
{
    // Jets burn a tenth of what rockets do. With less than that share of their thrust to spare, rockets do better.
    private const double LeastShare = 0.1;

    // Below this Mach number the best of its jets is still to come, and this share will do to get there.
    private const double RamMach = 2, TransonicShare = 0.03;

    public bool IsWorthFlying => Surplus > (Mach < RamMach ? TransonicShare : LeastShare) * Thrust;
}

/// <summary>
/// The height at which a spaceplane's jets gain the most at each speed: the energy climb of Rutowski, "Energy Approach
/// to the General Aircraft Performance Problem", Journal of the Aeronautical Sciences 21, 1954.
/// </summary>
/// <param name="frailest">The part that burns first.</param>
/// <param name="mostPressure">Pa.</param>
public sealed class JetSchedule(AirColumn sky, CraftPart frailest, double mostPressure = LevelFlight.MostPressure)
{
    /// <summary>The share of the most pressure that it plans on, since it lags behind its climb.</summary>
    public const double PressureShare = 0.85;

    /// <summary>Metres above the sea at which it begins.</summary>
    public const double Lowest = 500;

    // The share of its limit that the frailest part may reach. It grows hotter still as the rockets begin.
    private const double MostHeat = 0.8;

    // m/s between the speeds of a whole run.
    private const double SpeedStep = 25;

    // Metres between the heights that are tried, and the share of the air's depth above which no jet burns.
    private const double HeightStep = 250, TopShare = 0.45;

    /// <summary>Where its jets leave it, from some speed, and the tonnes that they burn on the way.</summary>
    public (double Altitude, double Speed, double Fuel) Run(
        LevelFlight level, PowerPlant plant, double speed, double wind)
    {
        var (altitude, fuel) = (Lowest, 0.0);
        while (fuel < plant.Fuel)
        {
            var air = sky.At(altitude);
            var factor = level.Polar.DragFactor(angle: 0, speed / air.SoundSpeed, air.Density * speed);
            var loaded = level with { Mass = level.Mass - fuel, DragScale = factor };
            var next = Best(loaded, plant, speed + SpeedStep, altitude, wind);
            if (!next.IsWorthFlying) break;
            // Its surplus of thrust, over the way that it flies, is the energy that it gains.
            var energy = speed * SpeedStep + air.Gravity * (next.Altitude - altitude);
            fuel += next.Flow * loaded.Mass * energy / (next.Surplus * speed);
            (altitude, speed) = (next.Altitude, speed + SpeedStep);
        }
        return (altitude, speed, fuel);
    }

    /// <summary>From some altitude up. With none that will do, that altitude with nothing to spare.</summary>
    /// <param name="wind">m/s at which the air moves its way, which lightens it.</param>
    public JetTrial Best(LevelFlight level, PowerPlant plant, double speed, double lowest, double wind)
    {
        var best = new JetTrial(lowest, Mach: 0, Thrust: 0, Surplus: double.NegativeInfinity, Flow: 0);
        for (var altitude = lowest; altitude < TopShare * sky.Depth; altitude += HeightStep)
        {
            var air = sky.At(altitude);
            if (air.DynamicPressure(speed) > PressureShare * mostPressure || IsTooHot(air, speed)) continue;
            var borne = Math.Max(0, sky.Body.NetGravity(sky.Body.Radius + altitude, speed + wind)) / air.Gravity;
            var lightened = level with { Mass = level.Mass * borne };
            var isTooThin = lightened.Angle(air, speed) > LevelFlight.MostCruiseAngle;
            if (isTooThin && Scalar.IsFinite(best.Surplus)) break;
            var (thrust, flow) = plant.FullPower(air, speed);
            var surplus = thrust - lightened.Drag(air, speed);
            if (surplus > best.Surplus) best = new JetTrial(altitude, speed / air.SoundSpeed, thrust, surplus, flow);
        }
        return best;
    }

    /// <summary>The part is taken to be bare, as the pull-up that follows may leave it.</summary>
    private bool IsTooHot(in LocalAir air, double speed)
    {
        var mach = speed / air.SoundSpeed;
        if (mach < HotFlow.HarmlessMach) return false;
        var skin = new Skin(frailest, Shade.None);
        skin.Warm(HotFlow.Of(air.Density, speed, mach), isTumbling: false, seconds: 0);
        return skin.Heat > MostHeat;
    }
}
