using KspMcp.Core.Errors;
using static System.FormattableString;

namespace KspMcp.Core.Hosting;

public static class VesselNames
{
    /// <summary>By its id, by its name in any letter case, or by the name of a kerbal aboard.</summary>
    /// <param name="unlikely">The id of a vessel that is meant only if no other has the name.</param>
    public static VesselSummary Require(IReadOnlyList<VesselSummary> vessels, string wanted, string? unlikely = null)
    {
        if (vessels.FirstOrDefault(vessel => vessel.Id == wanted) is { } identified) return identified;
        List<VesselSummary> Named(string name) =>
            [.. vessels.Where(each => each.Name.Equals(name, StringComparison.OrdinalIgnoreCase))];
        var named = Named(wanted.Trim());
        // A vessel that is docked to its namesake is listed with a suffix.
        if (named.Count == 0) named = Named(PartNaming.Stem(wanted.Trim()));
        if (named.Count == 0) named = [.. vessels.Where(each => each.Crew.Any(kerbal => kerbal.AnswersTo(wanted)))];
        if (named.Count > 1) named.RemoveAll(vessel => vessel.Id == unlikely);
        if (named.Count == 1) return named[0];
        if (named.Count > 1)
        {
            throw new CommandException(
                ErrorCode.AmbiguousVessel,
                Invariant($"{named.Count} vessels are named {Nearest.Quote(wanted)}."),
                $"Give an id: {Nearest.Some(named.Select(vessel => vessel.Id))}.");
        }
        var names = vessels.Where(vessel => !vessel.IsDebris).Select(vessel => vessel.Name).Distinct();
        throw new CommandException(
            ErrorCode.UnknownVessel, $"There is no vessel {Nearest.Quote(wanted)}.", Nearest.Hint(wanted, names));
    }
}
