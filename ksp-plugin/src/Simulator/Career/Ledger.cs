using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Career;

public readonly record struct Reward(double Funds = 0, double Science = 0, double Reputation = 0)
{
    public static Reward operator *(Reward reward, double factor) =>
        new(reward.Funds * factor, reward.Science * factor, reward.Reputation * factor);
}

/// <summary>Funds, science and reputation. One that the game's mode lacks is null, and stays so.</summary>
public sealed class Ledger(double? funds, double? science, double? reputation, Difficulty difficulty)
{
    private const double ReputationRange = 1000;

    public double? Funds { get; private set; } = funds;
    public double? Science { get; private set; } = science;
    public double? Reputation { get; private set; } = reputation;

    /// <summary>Adds the figures as they are: the caller applies the difficulty's multiplier where it is due.</summary>
    public void Credit(Reward reward)
    {
        Funds += reward.Funds;
        Science += reward.Science;
        if (Funds < 0 && !difficulty.AllowsDebt) Funds = 0;
        if (Reputation is { } standing)
            Reputation = Scalar.Clamp(standing + reward.Reputation, -ReputationRange, ReputationRange);
    }

    public void Debit(Reward price) => Credit(price * -1);
}
