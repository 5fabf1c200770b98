using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>
/// Finds ladders that lead from a hatch to level ground. From each foot it tries the ladder that leads lowest, leaning
/// out over a wider part or stepping aside from one, and goes back where that leads nowhere.
/// </summary>
public sealed class LadderFitter
{
    // Metres between the places on a part that are tried, and between two feet that count as different.
    private const double Step = 0.2;

    // Metres by which a climber passes the parts, and that are left between two ladders. Both are on the safe side.
    private const double Berth = 0.17, Gap = 0.3;

    // Metres over the ground at which the last ladder ends. Legs give under the weight.
    private const double LowestEnd = 0.25, HighestEnd = 0.75;

    // Metres of descent that are given up to save one radian of lean, or one metre of standing off or stepping aside.
    private const double Tidiness = 1.5;

    private const int MostFeet = 150;

    // Ladders from one foot that a climber would not take, after which that foot is given up. Each is dear to try.
    private const int MostMisses = 40;

    private static readonly double[] Leans = [.. new[] { 0, 12, 25, 40 }.Select(angle => angle * Scalar.Degree)];

    // Metres by which a ladder is drawn out of its part. Its housing is deeper.
    private static readonly double[] StandOffs = [0, 0.12, 0.25];

    private readonly Hatch hatch;
    private readonly List<CraftPart> standing;
    private readonly Clearance clearance;
    private readonly KeepOutZone zone;
    private readonly Vec3 up;
    private readonly List<PartInfo> kinds;
    private readonly List<(CraftPart Holder, Vec3 Point, Vec3 Outward)> holds;
    private readonly List<Vec3> tried = [];

    /// <param name="standing">The parts that stand on the ground with the hatch's cabin.</param>
    /// <param name="overhang">Metres that a ladder may be slid past its part's end, as the editor allows.</param>
    public LadderFitter(Hatch hatch, List<CraftPart> standing, IEnumerable<PartInfo> kinds, double overhang = 0)
    {
        this.hatch = hatch;
        this.standing = standing;
        this.kinds = [.. kinds.Where(Rungs.IsLadder)];
        up = LandedShapes.UpOf(hatch.Cabin);
        clearance = new Clearance(standing);
        zone = new KeepOutZone(standing, clearance, up);
        holds = [.. standing.Where(TakesLadders).SelectMany(part => HoldsOn(part, overhang))];
    }

    /// <summary>From the top down. Empty if the way is whole already, and null if none was found.</summary>
    public List<Fitting>? Fit()
    {
        var rungs = Rungs.Of(hatch, standing, clearance);
        return WayUp.Find(rungs, zone) is null ? From(rungs.Places[rungs.Places.Count - 1], []) : [];
    }

    private static bool TakesLadders(CraftPart part) =>
        part.Info is { Rules.AllowsSurface: true, StackNodes.Count: > 0, Port: null } && part.Engine is null;

    private IEnumerable<(CraftPart, Vec3, Vec3)> HoldsOn(CraftPart part, double overhang)
    {
        var surface = new PartSurface(part);
        var lastRow = (int)(surface.HalfHeight / Step);
        var rows = lastRow + (int)(overhang / Step);
        var quarter = (int)Math.Ceiling(part.Info.Bounds.Size.X / Step);
        for (var row = -rows; row <= rows; row++)
        {
            var nearestRow = Math.Max(-lastRow, Math.Min(row, lastRow));
            var slide = part.Rotation * Vec3.UnitY * ((row - nearestRow) * Step);
            for (var column = 0; column < 4 * quarter; column++)
            {
                var (point, normal) = surface.At(nearestRow * Step, column * Math.PI / 2 / quarter);
                var outward = normal.Across(up);
                if (outward.Length > Math.Sqrt(0.5)) yield return (part, point + slide, outward.Unit);
            }
        }
    }

    private List<Fitting>? From(Vec3 foot, List<Fitting> above)
    {
        tried.Add(foot);
        var misses = 0;
        foreach (var (fitting, entry, end) in Candidates(foot))
        {
            if (tried.Count > MostFeet || misses > MostMisses) return null;
            if (tried.Exists(each => (each - end).Length < Step)) continue;
            if (!clearance.IsClear(foot, entry, Berth / 2) || !clearance.IsClear(entry, end, Berth)) continue;

            // A climber takes the ladder that leads lowest, which may not be the one that was meant.
            List<Fitting> fitted = [.. above, fitting];
            var rungs = Rungs.Along(hatch, [.. Rungs.RailsOf(standing), .. fitted.Select(RailOf)], clearance);
            if (rungs.DistanceTo(end) > Rungs.Spacing)
            {
                misses++;
                continue;
            }
            if (Height(end) <= HighestEnd && WayUp.Find(rungs, zone) is not null) return fitted;
            if (From(end, fitted) is { } whole) return whole;
        }
        return null;
    }

    /// <summary>The best first.</summary>
    private IEnumerable<(Fitting, Vec3, Vec3)> Candidates(Vec3 foot) =>
        from hold in holds
        where (hold.Point - foot).Across(up).Length < 1 && (hold.Point - foot).Dot(up) is > -0.7 and < 2.5
        from lean in Leans
        let rotation = Facing(hold.Outward, lean)
        from standOff in StandOffs
        from kind in kinds
        let fitting = new Fitting(kind, hold.Holder, hold.Point + hold.Outward * standOff, rotation)
        let rail = RailOf(fitting)
        let entry = rail.Nearest(foot)
        let gain = Height(foot) - Math.Max(HighestEnd, Height(rail.Bottom))
        where (entry - foot).Length <= Gap && Height(rail.Bottom) >= LowestEnd
        where Height(foot) - Height(rail.Bottom) > Step
        let untidiness = lean + standOff + (entry - foot).Length
        orderby Tidiness * untidiness - gain, kind.Cost
        select (fitting, entry, rail.Bottom);

    private static Rail RailOf(Fitting fitting) => Rungs.RailOf(fitting.Kind, fitting.Position, fitting.Rotation);

    private double Height(Vec3 place) => place.Dot(up) - zone.GroundLevel;

    // A ladder's rungs face its −x, and it hangs down its y.
    private Quat Facing(Vec3 outward, double lean) =>
        Quat.Look(up.Cross(outward), up * Math.Cos(lean) - outward * Math.Sin(lean));

    /// <summary>A ladder on a part, posed in the craft's space.</summary>
    public sealed record Fitting(PartInfo Kind, CraftPart Holder, Vec3 Position, Quat Rotation);
}
