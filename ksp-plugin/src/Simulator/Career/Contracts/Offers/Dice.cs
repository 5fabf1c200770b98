namespace KspMcp.Simulator.Career.Contracts.Offers;

/// <summary>The draws of one offer.</summary>
internal sealed class Dice(long seed)
{
    private readonly SplitMix64 random = new(seed);

    public double Between(double low, double high) => low + (high - low) * random.NextFraction();

    /// <summary>Both ends may come.</summary>
    public int Whole(int low, int high) => (int)Between(low, high + 1);

    public bool Chance(double odds) => random.NextFraction() < odds;
    public T Pick<T>(IReadOnlyList<T> choices) => choices[Whole(0, choices.Count - 1)];
}
