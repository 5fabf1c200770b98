using KspMcp.Core.Hosting;

namespace KspMcp.Core.Science;

/// <summary>What results would earn, by one reading of the archive, and with the difficulty's multiplier.</summary>
internal sealed class Valuation(IHost host)
{
    /// <summary>Science below which a result is not worth the trouble.</summary>
    public const double Least = 0.1;

    private readonly IReadOnlyDictionary<string, double> archive = host.Science.Archive();

    public SaveRules Rules { get; } = host.Rules;

    /// <summary>A result that is on its way home by radio. It counts as having arrived.</summary>
    public Transmission? InFlight { get; init; }

    public static double Rounded(double value) => Math.Round(value, 2);

    /// <summary>Before the difficulty's multiplier.</summary>
    public double Archived(string subjectId) => archive.TryGetValue(subjectId, out var earned) ? earned : 0;

    /// <param name="before">Results of the subject that are recovered before this one.</param>
    /// <param name="share">1 for a result that is recovered.</param>
    public double Of(Subject subject, int before = 0, double share = 1)
    {
        var earned = Archived(subject.Id);
        if (InFlight is { } sent && sent.SubjectId == subject.Id) earned = subject.EarnedAfter(earned, sent.Share);
        for (var i = 0; i < before; i++) earned = subject.EarnedAfter(earned);
        return (subject.EarnedAfter(earned, share) - earned) * Rules.ScienceGain;
    }
}

/// <param name="Share">With the bonus for the signal.</param>
/// <param name="EarnedBefore">By its subject; or for a lab's research, the save's science.</param>
/// <param name="IsToEarn">If it earns nothing, it has not arrived.</param>
internal sealed record Transmission(string SubjectId, string PartId, double Share, double EarnedBefore, bool IsToEarn)
{
    /// <summary>In place of a subject's id, for the science that a lab has made.</summary>
    public const string Research = "lab";
}
