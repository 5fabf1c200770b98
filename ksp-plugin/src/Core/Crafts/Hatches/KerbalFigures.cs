namespace KspMcp.Core.Crafts.Hatches;

/// <summary>A kerbal outside. The speeds and the friction are the game's, and the sizes are estimates.</summary>
public static class KerbalFigures
{
    /// <summary>m/s.</summary>
    public const double WalkingSpeed = 0.8, ClimbingSpeed = 0.6;

    /// <summary>Of boots on the ground.</summary>
    public const double Friction = 1.1;

    /// <summary>m/s² of a full jetpack.</summary>
    public const double PackAcceleration = WireLimits.JetpackThrust / CraftPart.KerbalMass;

    /// <summary>Metres from the soles to the middle.</summary>
    public const double HalfHeight = 0.4;

    /// <summary>Metres from the rungs to the middle of a kerbal who holds them.</summary>
    public const double StandOff = 0.3;

    /// <summary>Whether a jetpack can hold a kerbal up, with enough to spare for steering. Both in m/s².</summary>
    public static bool PackLifts(double packAcceleration, double gravity) =>
        packAcceleration > 0 && gravity <= WireLimits.MostHoverShare * packAcceleration;
}
