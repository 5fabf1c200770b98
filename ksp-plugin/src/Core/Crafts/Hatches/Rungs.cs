using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>
/// The way down from a hatch: the cabin's own rungs, which run to its lower edge, and each ladder that goes on from
/// there. It is held as the places of a climbing kerbal's middle, in the craft's space.
/// </summary>
public sealed class Rungs
{
    /// <summary>Metres between two of its places, at most.</summary>
    public const double Spacing = 0.1;

    // Metres that a kerbal climbs across from one ladder to the next. The game's own craft leave up to 0.25.
    private const double WidestGap = 0.35;

    // Metres from a climber's middle within which a part stops the climb.
    private const double Squeeze = 0.12;

    // Metres that each ladder reaches above and below its origin when it is out, from the boxes of its drag cubes.
    private static readonly Dictionary<string, (double Above, double Below)> Ladders = new()
    {
        ["ladder1"] = (0.17, 0.18),
        ["telescopicLadder"] = (0.1, 1.44),
        ["telescopicLadderBay"] = (0.34, 2.7),
    };

    private readonly List<Vec3> places;

    /// <param name="ladders">Those that can be climbed.</param>
    public Rungs(Hatch hatch, IEnumerable<CraftPart> ladders, Clearance clearance)
        : this(hatch, RailsOf(ladders), clearance)
    {
    }

    private Rungs(Hatch hatch, List<Rail> rails, Clearance clearance)
    {
        Hatch = hatch;
        places = [hatch.Hold];
        if (hatch.IsOnEnd) return;

        var cabin = hatch.Cabin;
        var down = cabin.Rotation * -Vec3.UnitY;
        var (edge, outward) = new PartSurface(cabin).Nearest(hatch.Point + down * cabin.Info.Bounds.Size.Y);
        var isFree = Extend(edge + outward * KerbalFigures.StandOff, clearance);
        while (isFree && NextRail(rails, down) is var (entry, end))
            isFree = Extend(entry, clearance) && Extend(end, clearance);
    }

    public Hatch Hatch { get; }

    /// <summary>From the hatch down.</summary>
    public IReadOnlyList<Vec3> Places => places;

    public static bool IsLadder(PartInfo part) => Ladders.ContainsKey(part.Name);

    public static bool IsRetractable(PartInfo part) => part.Modules.Contains("RetractableLadder");

    /// <summary>With every ladder of the craft extended.</summary>
    public static Rungs Of(Hatch hatch, List<CraftPart> parts, Clearance clearance) => new(hatch, parts, clearance);

    public static Rungs Along(Hatch hatch, List<Rail> rails, Clearance clearance) => new(hatch, rails, clearance);

    /// <summary>Of those parts that are ladders.</summary>
    public static List<Rail> RailsOf(IEnumerable<CraftPart> parts) =>
        [.. parts.Where(part => IsLadder(part.Info)).Select(part => RailOf(part.Info, part.Position, part.Rotation))];

    /// <summary>A ladder's rungs face its −x.</summary>
    public static Rail RailOf(PartInfo ladder, Vec3 position, Quat rotation)
    {
        var (above, below) = Ladders[ladder.Name];
        Vec3 Place(double height) => position + rotation * new Vec3(-KerbalFigures.StandOff, height, 0);
        return new Rail(Place(above), Place(-below));
    }

    /// <summary>An index into <see cref="Places"/>.</summary>
    public int NearestTo(Vec3 point)
    {
        var nearest = 0;
        for (var i = 1; i < places.Count; i++)
        {
            if ((places[i] - point).LengthSquared < (places[nearest] - point).LengthSquared) nearest = i;
        }
        return nearest;
    }

    public double DistanceTo(Vec3 point) => (places[NearestTo(point)] - point).Length;

    /// <summary>Of the ladders within reach of the foot, the one that leads lowest.</summary>
    private (Vec3 Entry, Vec3 End)? NextRail(List<Rail> rails, Vec3 down)
    {
        var foot = places[places.Count - 1];
        (Vec3 Entry, Vec3 End)? best = null;
        foreach (var rail in rails)
        {
            var entry = rail.Nearest(foot);
            var end = (rail.Bottom - rail.Top).Dot(down) > 0 ? rail.Bottom : rail.Top;
            var leadsLower = (end - (best?.End ?? foot)).Dot(down) > Spacing / 2;
            if (leadsLower && (entry - foot).Length <= WidestGap) best = (entry, end);
        }
        return best;
    }

    /// <returns>False if a part is in the way.</returns>
    private bool Extend(Vec3 to, Clearance clearance)
    {
        var foot = places[places.Count - 1];
        if ((to - foot).Length < Spacing / 4) return true;

        foreach (var place in Clearance.Line(foot, to, Spacing).Skip(1))
        {
            if (!clearance.IsClear(place, Squeeze)) return false;
            places.Add(place);
        }
        return true;
    }
}
