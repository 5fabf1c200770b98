using KSPAchievements;
using KspMcp.Core.Hosting;

namespace KspMcp.Game.Career;

/// <summary>The game's record of what has been done for the first time.</summary>
internal static class GameMilestones
{
    public static List<Milestone> Read()
    {
        var progress = ProgressTracking.Instance;
        if (progress == null) return [];
        (Feat, ProgressNode?)[] atHome =
        [
            (Feat.FirstLaunch, progress.firstLaunch),
            (Feat.CrewRecovery, progress.firstCrewToSurvive),
            (Feat.ReachSpace, progress.reachSpace),
        ];
        return
        [
            .. Completed(atHome, progress.celestialBodyHome),
            .. progress.celestialBodyNodes.SelectMany(body => Completed(FeatsAt(body), body)),
        ];
    }

    // A body has no node for what cannot be done there.
    private static IEnumerable<Milestone> Completed((Feat Feat, ProgressNode? Node)[] feats, CelestialBodySubtree at) =>
        from each in feats
        where each.Node is { IsComplete: true }
        select new Milestone(each.Feat, at.Body.bodyName);

    private static (Feat, ProgressNode?)[] FeatsAt(CelestialBodySubtree body) =>
    [
        (Feat.Flyby, body.flyBy),
        (Feat.Orbit, body.orbit),
        (Feat.Escape, body.escape),
        (Feat.Suborbit, body.suborbit),
        (Feat.Flight, body.flight),
        (Feat.Landing, body.landing),
        (Feat.Splashdown, body.splashdown),
        (Feat.Science, body.science),
        (Feat.Rendezvous, body.rendezvous),
        (Feat.Docking, body.docking),
        (Feat.CrewTransfer, body.crewTransfer),
        (Feat.Spacewalk, body.spacewalk),
        (Feat.SurfaceEva, body.surfaceEVA),
        (Feat.FlagPlant, body.flagPlant),
        (Feat.BaseConstruction, body.baseConstruction),
        (Feat.StationConstruction, body.stationConstruction),
        (Feat.FlybyReturn, body.returnFromFlyby),
        (Feat.OrbitReturn, body.returnFromOrbit),
        (Feat.LandingReturn, body.returnFromSurface),
    ];
}
