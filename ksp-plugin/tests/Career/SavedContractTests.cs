using System.Globalization;
using System.IO;
using KspMcp.Core.Career.Contracts;
using KspMcp.Core.Hosting;

namespace KspMcp.Tests.Career;

/// <summary>Against the contracts of players' saves.</summary>
public static class SavedContractTests
{
    [Test]
    public static void ANewCareerIsOfferedTheGamesFourContracts()
    {
        var rig = CareerRigs.NewCareer();
        var real = Truth().Rows("starters").Select(each => Read(each, rig)!);
        string Terms(ContractRow row) =>
            (row with { Id = "", Goal = "", ExpiresUt = null, IsBinding = true }).ToJson().ToString();
        Check.Equal(real.Select(Terms), rig.Simulation.Host.Career.Contracts.List().Select(Terms));
    }

    [Test]
    public static void EveryStockKindIsKnownAndThoseThatArePlannedHaveNoUnknownCondition()
    {
        var rig = new Rig();
        var samples = (JsonObject)Truth()["samples"]!;
        var rows =
            samples.Keys.SelectMany(kind => samples.Rows(kind)).Select(each => Read(each, rig)).OfType<ContractRow>();
        foreach (var row in rows)
        {
            Check.That(row.Kind != ContractKind.Other, $"{row.Goal} is known");
            var unknown = row.Conditions.Where(each => each.Kind == ConditionKind.Other).Select(each => each.Text);
            if (row.Kind <= ContractKind.Base) Check.Equal(Array.Empty<string>(), unknown.Except(NeedAClawOrAWeld));
        }
    }

    private static string[] NeedAClawOrAWeld => ["AcquirePart", "RecoverPart", "AsteroidParameter"];

    private static JsonObject Truth()
    {
        var path = Path.Combine(Files.Root, "..", "shared", "career", "truth", "contracts.json");
        if (!File.Exists(path)) throw new SkipException("../shared/career/truth is absent");
        return Data.Parse(File.ReadAllText(path));
    }

    private static ContractRow? Read(JsonObject sample, Rig rig) =>
        SavedContracts.Read("id", new Sample(sample), rig.Simulation.Host.Bodies);

    /// <summary>The samples name the figures that a save gives in a row.</summary>
    private sealed class Sample(JsonObject json) : ISavedContract
    {
        private static readonly string[] OfAContract =
        [
            "offer_lasts_s", "deadline_s", "advance", "reward", "penalty", "science", "reputation",
            "reputation_penalty", "expires_ut", "accepted_ut", "deadline_ut",
        ];

        private static readonly string[] OfAParameter = ["reward", "penalty", "science", "reputation"];

        public string Title => this["type"] ?? this["name"]!;

        public IReadOnlyList<ISavedContract> Parameters =>
            json["PARAM"] is null ? [] : json.Rows("PARAM").ConvertAll(each => new Sample(each));

        public string? this[string field] => field == "values"
            ? string.Join(",", (json["type"] is null ? OfAParameter : OfAContract).Select(Figure))
            : Text(json[field]);

        private static string? Text(object? value) =>
            value is null ? null : Convert.ToString(value, CultureInfo.InvariantCulture);

        private string Figure(string name) => Text((json["values"] as JsonObject)?[name]) ?? "0";
    }
}
