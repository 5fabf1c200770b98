using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// How much physics warp a rocket can take where it cannot go on rails: while it turns, burns gently or falls steadily.
/// </summary>
public static class PhysicsWarpLimit
{
    /// <summary>Game seconds before a delicate moment at which it is back at 1×.</summary>
    public const double Lead = 3;

    /// <summary>Pa under which the air hardly turns or heats a vessel.</summary>
    public const double ThinAir = 1000;

    // Hz under which a stack wobbles. The game's joints soften in warp: the frequency is taken to fall as the rate.
    private const double SoundFrequency = 1.2;

    // m/s² of thrust, times the rate, that the joints are trusted with.
    private const double MostLoad = 20;

    // Radians off its aim within which a vessel that thrusts, or is in air, holds steady.
    private const double Held = 5 * Scalar.Degree;

    /// <summary>The highest index of physics warp, which is one less than its rate.</summary>
    public static int For(Rocket rocket, in Demand demand)
    {
        var (state, propulsion, attitude) = (rocket.State, rocket.Propulsion, rocket.Attitude);
        var isSafe = demand is { IsSteady: true, Translation: null }
            && !(state.Stage > demand.JettisonTo)
            && state is { IsOnGround: false, Signal.AllowsSteering: true };
        if (!isSafe) return 0;
        if (demand.Throttle <= 0 && !propulsion.IsThrusting)
        {
            var isBuffeted = state.AirDensity > 0 && state.Mach > 1 && attitude.Error > Held;
            return isBuffeted ? 0 : WarpController.FastestPhysics;
        }
        if (attitude.Error > Held || attitude.Wobble.Frequency is not null) return 0;
        if (propulsion.Rcs is not null || propulsion.TimeToBurnout < Lead) return 0;
        return IndexFor(attitude.Wobble.Estimate, propulsion.Acceleration);
    }

    /// <summary>The same for a burn, by the stack's lowest frequency in Hz and its m/s².</summary>
    public static int IndexFor(double frequency, double acceleration)
    {
        var rate = Math.Min(frequency / SoundFrequency, MostLoad / acceleration);
        return (int)Scalar.Clamp(rate - 1, 0, WarpController.FastestPhysics);
    }
}
