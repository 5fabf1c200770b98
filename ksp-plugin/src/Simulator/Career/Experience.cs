using KspMcp.Core.Hosting;

namespace KspMcp.Simulator.Career;

/// <summary>A kerbal's points of experience. At each body only the best feat counts.</summary>
public static class Experience
{
    private static readonly double[] LevelMarks = [2, 8, 16, 32, 64];

    public static double Of(IEnumerable<Milestone> feats, string home) =>
        feats.GroupBy(entry => entry.Body).Sum(atBody => atBody.Max(entry => Points(entry, home)));

    public static int LevelOf(double points) => LevelMarks.Count(mark => points >= mark);

    private static double Points(Milestone entry, string home) =>
        entry.Body == home ? AtHome(entry.Feat) : Away(entry.Feat) * RecoveryValues.Of(entry.Body);

    private static double AtHome(Feat feat) => feat switch
    {
        Feat.Flight or Feat.Suborbit => 1,
        Feat.Orbit => 2,
        _ => 0,
    };

    private static double Away(Feat feat) => feat switch
    {
        Feat.Flyby => 1,
        Feat.Orbit => 1.5,
        Feat.Flight => 2,
        Feat.Landing or Feat.Splashdown => 2.3,
        Feat.FlagPlant => 2.5,
        _ => 0,
    };
}
