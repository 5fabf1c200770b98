using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career;

/// <summary>The game's measure of how hard a body is to come back from. Rewards and experience grow with it.</summary>
public static class RecoveryValues
{
    private static readonly Lazy<Dictionary<string, double>> Table =
        new(() => DataFile.Rows("recovery-values.json").ToDictionary(row => row.Name(), row => row.Figure("value")));

    /// <summary>A body that is not stock counts as home does.</summary>
    public static double Of(string body) => Table.Value.TryGetValue(body, out var value) ? value : 1;
}
