namespace KspMcp.Simulator.Career.Contracts;

/// <summary>A contract is trivial (0), significant (1) or exceptional (2).</summary>
internal static class Prestige
{
    public const int Highest = 2;

    /// <summary>On its rewards.</summary>
    public static double Factor(int prestige) => 1 + 0.25 * prestige;
}
