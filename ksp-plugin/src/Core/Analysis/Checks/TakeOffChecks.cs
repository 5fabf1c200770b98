using KspMcp.Core.Crafts;
using static System.FormattableString;

namespace KspMcp.Core.Analysis.Checks;

/// <summary>Whether a craft will leave the ground, and stay upright as it does.</summary>
internal static class TakeOffChecks
{
    // Below this TWR a rocket spends much of its fuel just holding itself up.
    private const double SluggishTwr = 1.15;

    public static IEnumerable<Finding> Of(TakeOff takeOff, EditorMode mode, bool isOnWings)
    {
        if (takeOff.Balance.Engines.Count == 0)
        {
            const string message =
                "No engine burns, so it will not lift off. Add an engine and its fuel, and give it a stage.";
            return [Finding.Error("no_thrust", message)];
        }

        // A plane rolls to its take-off, and has wings to trim its thrust with.
        var isRocket = mode == EditorMode.VAB;
        if (isOnWings && !isRocket) return [];
        return [.. CheckTwr(takeOff, isRocket), .. isRocket ? CheckBalance(takeOff.Balance) : []];
    }

    private static IEnumerable<Finding> CheckTwr(TakeOff takeOff, bool isRocket)
    {
        var twr = takeOff.Twr;
        var engines = takeOff.Balance.Engines;
        if (twr <= 1)
        {
            var message = Invariant($"It will not lift off from {takeOff.Body.Name}: the take-off TWR is {twr:F2}. ")
                + $"{Limited(engines)}Add thrust or take off mass, for 1.3 or more.";
            yield return Finding.Error("low_twr", message, engines) with { IsError = isRocket };
        }
        else if (twr < SluggishTwr && isRocket)
        {
            var message = Invariant($"A take-off TWR of {twr:F2} wastes fuel. ")
                + $"{Limited(engines)}Add thrust, for 1.3 or more.";
            yield return Finding.Warning("sluggish_take_off", message, engines);
        }
    }

    /// <summary>A sentence on the engines that are held back, if any are.</summary>
    private static string Limited(IEnumerable<CraftPart> engines)
    {
        var limited = engines.Where(engine => engine.ThrustLimit < 1).ToList();
        if (limited.Count == 0) return "";
        var least = limited.Min(engine => engine.ThrustLimit);
        return Invariant($"A thrust_limit holds {Finding.Names(limited)} to as little as {100 * least:F0}%. ");
    }

    private static IEnumerable<Finding> CheckBalance(ThrustBalance balance)
    {
        var engines = balance.Engines;
        if (balance.Thrust.Y <= 0)
        {
            var message = $"{Finding.Names(engines)} do not push it up. Turn them so that their nozzles point down.";
            yield return Finding.Error("thrust_not_upward", message, engines);
        }
        if (balance.MassAboveThrust < 0)
        {
            var message = Invariant($"The thrust acts {-balance.MassAboveThrust:F2} m above the centre of mass, ")
                + "so it will tumble. Move the engines down.";
            yield return Finding.Error("thrust_above_center_of_mass", message, engines);
        }
        if (balance.CannotBeHeld)
        {
            var message = Invariant($"The thrust passes {balance.Offset:F2} m from the centre of mass: ")
                + Invariant($"that is {balance.OffsetTorque:F1} kN·m, ")
                + Invariant($"against {balance.SteeringTorque:F1} kN·m of steering. ")
                + "Place engines and tanks in symmetry, or add a gimbal or a reaction wheel.";
            yield return Finding.Error("thrust_off_center", message, engines);
        }
    }
}
