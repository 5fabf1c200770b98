using System.Globalization;
using System.IO;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using KspMcp.Core.Science;
using KspMcp.Simulator;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Science;
using static KspMcp.Tests.Career.CareerRigs;

namespace KspMcp.Tests.Science;

/// <summary>Against what players' saves hold.</summary>
public static class TruthTests
{
    private const string Recovery = "recovery@";

    private static readonly Dictionary<string, Feat> Trips = new()
    {
        ["Surfaced"] = Feat.Landing,
        ["Flew"] = Feat.Flight,
        ["SubOrbited"] = Feat.Suborbit,
        ["Orbited"] = Feat.Orbit,
        ["FlewBy"] = Feat.Flyby,
    };

    [Test]
    public static void EverySubjectHasItsMultiplierAndCapAndEarnsWhatItsHistoryDid()
    {
        var host = new Rig().Simulation.Host;
        var shares = StockData.Catalogue.Parts.SelectMany(InstrumentsInfo.Of).Concat(Instrument.OfKerbal)
            .ToLookup(each => each.ExperimentId, each => each.TransmitShare);
        var rows = Rows("science-subjects").FindAll(row => !row[0].StartsWith(Recovery, StringComparison.Ordinal));
        Check.Equal(477, rows.Count);
        foreach (var row in rows)
        {
            var subject = Subject.Parse(host, row[0])!;
            Check.Near(Figure(row[1]), subject.Experiment.DataScale, 1e-6, row[0]);
            Check.Near(Figure(row[2]), subject.Multiplier, 1e-6, row[0]);
            Check.Near(Figure(row[3]), subject.Cap, 1e-3, row[0]);
            if (row[6] is "?" or "-") continue;
            var own = shares[subject.Experiment.Id].DefaultIfEmpty(1).First();
            double ShareOf(char way) => way == 'R' ? 1 : ScienceYield.TransmitShare(own, strength: way == 'B' ? 1 : 0);
            var earned = row[6].Aggregate(0.0, (sum, way) => subject.EarnedAfter(sum, ShareOf(way)));
            Check.Near(Figure(row[4]), earned, 0.002 * subject.Cap, $"{row[0]} after {row[6]}");
        }
    }

    [Test]
    public static void EveryRecoveryOfAVesselEarnsWhatItDid()
    {
        var rows = Rows("science-subjects").FindAll(row => row[0].StartsWith(Recovery, StringComparison.Ordinal));
        Check.Equal(30, rows.Count);
        foreach (var row in rows.Where(row => row[6] is not ("?" or "-")))
        {
            var archive = NewCareer().Simulation.Host.Programme.Archive;
            var trip = Trips.First(each => row[0].EndsWith(each.Key, StringComparison.Ordinal));
            var body = row[0].Substring(Recovery.Length, row[0].Length - Recovery.Length - trip.Key.Length);
            foreach (var _ in row[6]) archive.SubmitTrip([new Milestone(trip.Value, body)], "Kerbin");
            Check.Near(Figure(row[4]), archive.Earned[row[0]], 0.002 * Figure(row[3]), $"{row[0]} after {row[6]}");
        }
    }

    [Test]
    public static void EachVesselOfPlayersSavesStandsInTheBiomeThatTheGameGaveIt()
    {
        var rows = Rows("biomes");
        Check.Equal(13, rows.Count);
        foreach (var row in rows) Check.Equal(row[3], StockScience.MapOf(row[0])!.At(Figure(row[1]), Figure(row[2])));
    }

    [Test]
    public static void ALabMakesScienceAtThePaceOfAPlayersLab()
    {
        var rows = Rows("lab").ConvertAll(row => row.Take(3).Select(Figure).ToArray());
        var lab = StockData.Catalogue.Parts.First(part => part.Name == "Large.Crewed.Lab").Module<LabInfo>()!;
        foreach (var row in rows.Skip(1))
        {
            var used = lab.DataUsed(rows[0][1], seconds: row[0] - rows[0][0], levels: [1, 1]);
            Check.Near(row[1], rows[0][1] - used, 0.005, "the data");
            Check.Near(row[2], rows[0][2] + used * lab.SciencePerData, 0.02, "the science");
        }
    }

    private static double Figure(string text) => double.Parse(text, CultureInfo.InvariantCulture);

    private static List<string[]> Rows(string name)
    {
        var path = Path.Combine(Files.Root, "..", "shared", "career", "truth", $"{name}.tsv");
        if (!File.Exists(path)) throw new SkipException("../shared/career/truth is absent");
        return [.. File.ReadAllLines(path).Skip(1).Select(line => line.Split('\t'))];
    }
}
