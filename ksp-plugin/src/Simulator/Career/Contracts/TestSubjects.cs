using KspMcp.Core.Json;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>The parts that may be tested, and where.</summary>
internal static class TestSubjects
{
    private static readonly Lazy<IReadOnlyList<JsonFields>> Table = new(() => DataFile.Rows("part-tests.json"));

    public static IReadOnlyList<JsonFields> Rows => Table.Value;

    /// <summary>Otherwise it is tested by firing it.</summary>
    public static bool HasButton(string part) => Rows.Any(row => row.Name() == part && row.Is("has_button"));
}
