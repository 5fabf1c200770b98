using static System.FormattableString;

namespace KspMcp.Simulator.Career;

/// <summary>Names for the kerbals that a career meets, in an order that never repeats one.</summary>
public static class KerbalNames
{
    // Their counts have no common factor, so every pair comes once before any comes again.
    private static readonly string[] Beginnings =
        ["Al", "Dan", "Ger", "Hal", "Kir", "Lem", "Mel", "Ned", "Ro", "Sam", "Tam", "Wen", "Zel"];

    private static readonly string[] Endings =
        ["by", "dock", "fry", "gan", "ina", "lie", "mon", "nie", "rick", "sy", "vin"];

    public static string FirstFree(Func<string, bool> isTaken) =>
        Enumerable.Range(0, int.MaxValue).Select(At).First(name => !isTaken(name));

    private static string At(int index)
    {
        var round = index / (Beginnings.Length * Endings.Length);
        var given = Beginnings[index % Beginnings.Length] + Endings[index % Endings.Length];
        return round == 0 ? $"{given} Kerman" : Invariant($"{given}{round + 1} Kerman");
    }
}
