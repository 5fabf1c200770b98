using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career;

public enum RecordKind { Altitude, Speed, Distance }

/// <summary>The world firsts that a save has reached. Each pays once, unasked.</summary>
public sealed class Milestones(JsonFields json, Action<Reward> pay)
{
    private const double FundsPerScience = 10_000;
    private const double FundsPerReputation = 5000;
    private const double RecordFunds = 9600;

    // The share of a body's recovery value, beyond 1, by which funds grow.
    private const double BodyRatio = 0.3;

    // On a return from ground that lies under air as thick as Laythe's.
    private const double HardReturn = 1.5;

    private static readonly string[] HardToLeave = ["Laythe", "Eve"];

    // In metres or m/s.
    private static readonly Dictionary<RecordKind, double[]> Marks = new()
    {
        [RecordKind.Altitude] = [500, 2000, 7000, 22_000, 70_000],
        [RecordKind.Speed] = [25, 80, 250, 790, 2500],
        [RecordKind.Distance] = [1000, 3000, 10_000, 32_000, 100_000],
    };

    private static readonly Lazy<Dictionary<Feat, JsonFields>> Table =
        new(() => DataFile.Rows("milestones.json").ToDictionary(row => row.Choice<Feat>("name")!.Value));

    private readonly List<Milestone> reached = TripLog.Read(json, "milestones");

    // How many of its marks each record has passed.
    private readonly Dictionary<RecordKind, int> passed =
        Marks.Keys.ToDictionary(kind => kind, kind => json.Object("records")?.Integer(WireName.Of(kind), 0) ?? 0);

    /// <summary>What each of a record's marks pays, before the difficulty's multiplier.</summary>
    public static Reward RecordReward => RewardOf(RecordFunds, bodyFactor: 1);

    public IReadOnlyList<Milestone> Reached => reached;

    /// <summary>Before the difficulty's multiplier.</summary>
    public static Reward RewardOf(Feat feat, Body body, bool isHome)
    {
        var funds = Table.Value[feat].Figure(isHome ? "home_funds" : "away_funds");
        if (feat == Feat.LandingReturn && HardToLeave.Contains(body.Name)) funds *= HardReturn;
        return RewardOf(funds, 1 + BodyRatio * (RecoveryValues.Of(body.Name) - 1));
    }

    public bool Has(Feat feat, Body body) => reached.Contains(new Milestone(feat, body.Name));

    public void Reach(Feat feat, Body body, bool isHome)
    {
        if (Has(feat, body)) return;
        reached.Add(new Milestone(feat, body.Name));
        pay(RewardOf(feat, body, isHome));
    }

    public void Measure(RecordKind kind, double value)
    {
        var marks = Marks[kind];
        while (passed[kind] < marks.Length && value >= marks[passed[kind]])
        {
            passed[kind]++;
            pay(RecordReward);
        }
    }

    public void WriteTo(JsonObject target)
    {
        var records = new JsonObject();
        foreach (var kind in Marks.Keys) records[WireName.Of(kind)] = passed[kind];
        target["milestones"] = TripLog.Write(reached);
        target["records"] = records;
    }

    private static Reward RewardOf(double funds, double bodyFactor) =>
        new(funds * bodyFactor, funds / FundsPerScience, funds / FundsPerReputation);
}
