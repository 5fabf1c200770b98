using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>How a kerbal on foot gets on to the rungs below a hatch. All is in the craft's space.</summary>
/// <param name="Gate">Where the walk in to them begins.</param>
/// <param name="Spot">Where the kerbal stands to take hold.</param>
/// <param name="Foot">The place on the rungs that is taken hold of.</param>
public sealed record WayUp(Rungs Rungs, Vec3 Gate, Vec3 Spot, Vec3 Foot)
{
    // Metres above a standing kerbal's middle that a place on the rungs may be.
    private const double HighestHold = 0.5;

    /// <summary>Null if the rungs end too high, or nobody could walk up to them.</summary>
    /// <param name="zone">Of a craft on the ground.</param>
    /// <param name="sunk">Metres by which the craft's lowest point is under water.</param>
    public static WayUp? Find(Rungs rungs, KeepOutZone zone, double sunk = 0)
    {
        var up = zone.Up!.Value;
        Vec3 SpotUnder(Vec3 place) => zone.Standing(place) + up * sunk;
        double Height(Vec3 place) => (place - SpotUnder(place)).Dot(up);

        // A hatch that faces the ground is of no use.
        if (sunk == 0 && Height(rungs.Hatch.Hold) < -KerbalFigures.HalfHeight) return null;

        var foot = rungs.Places.OrderBy(place => Math.Abs(Height(place))).First();
        if (Height(foot) > HighestHold) return null;

        var spot = SpotUnder(foot);
        return zone.Gate(spot, isLevel: true) is { } gate ? new WayUp(rungs, gate, spot, foot) : null;
    }
}
