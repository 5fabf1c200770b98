using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;

namespace KspMcp.Core.Analysis.Checks;

/// <summary>Whether the crew could go outside, and get back in from the ground of another world.</summary>
internal static class HatchChecks
{
    public static IEnumerable<Finding> Of(List<CraftPart> parts, SeaLevel body, SeaLevel home)
    {
        var hatches = parts.SelectMany(part => Hatch.Of(part)).Take(Hatch.MostJudged).ToList();
        if (hatches.Count == 0) yield break;

        // What is staged away may be gone before anyone goes out.
        var shapes = new LandedShapes(parts);
        List<CraftPart> Blockers(Hatch hatch) => [.. hatch.InFront(new Clearance(shapes.Alone(hatch.Cabin)))];
        if (hatches.TrueForAll(hatch => Blockers(hatch).Count > 0))
        {
            var blockers = hatches.SelectMany(Blockers).Distinct().ToList();
            var text = $"Nobody could go outside: every hatch is blocked, by {Finding.Names(blockers)}. "
                + "Keep the middle of a cabin's side at angle 90 free.";
            yield return Finding.Warning("hatch_blocked", text, blockers);
            yield break;
        }

        bool HasNoWayUp(Hatch hatch) =>
            shapes.OnLegs(hatch.Cabin) is { } standing
            && !LandedShapes.CanBeClimbed(hatch, standing, LandedShapes.UpOf(hatch.Cabin));
        var isHeavy = !KerbalFigures.PackLifts(KerbalFigures.PackAcceleration, body.Gravity);
        if (body.Name != home.Name && isHeavy && hatches.TrueForAll(HasNoWayUp))
        {
            var text = $"No jetpack lifts a kerbal on {body.Name}, and no ladder leads from the ground to a hatch. "
                + "Fit ladders under one, at angle 90.";
            yield return Finding.Warning("no_ladder", text, hatches.Select(hatch => hatch.Cabin).Distinct());
        }
    }
}
