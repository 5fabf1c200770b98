using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <summary>
/// What is worth most, here or at a body: with the instruments aboard, or out of flight those on offer.
/// </summary>
/// <param name="look">Reads the active vessel.</param>
internal sealed class Survey(IHost host, ActiveVessel active, Func<VesselScience> look)
{
    public const string NoScience = "A sandbox earns no science. The values are those of a new career.";

    private const int MostSubjects = 40, MostPlaces = 20;
    private const string KerbalOutside = "kerbal";

    public SurveyReply Run(SurveyScience request)
    {
        host.Scenes.RequireOpenSave();
        var vessel = active.Vessel is null ? null : look();
        var values = vessel?.Values ?? new Valuation(host);
        var body = request.Body is { } name ? host.Universe.Require(name) : vessel?.Place.Body ?? host.Universe.Home;
        var places = request.Body is null && vessel is not null ? [vessel.Place] : BodyPlaces.Of(host, body);
        var kit = KitOf(vessel).Where(each => !VesselScience.IsLocked(each.Instrument, values.Rules)).ToList();
        var offers = places.ConvertAll(place => OffersAt(place, kit, values, vessel));
        var subjects = offers.SelectMany(each => each).GroupBy(row => row.Id, (_, alike) => alike.First()).ToList();
        var ranked = places.Zip(offers, RowOf).Where(row => row.Value > 0).OrderByDescending(row => row.Value).ToList();
        var listed = ranked.GroupBy(row => row.Situation, (_, alike) => alike.First()).Union(ranked).Take(MostPlaces);
        return new SurveyReply
        {
            Body = body.Name,
            Subjects = [.. subjects.OrderByDescending(row => row.Value).Take(MostSubjects)],
            Places = [.. listed.OrderByDescending(row => row.Value)],
            TotalValue = Valuation.Rounded(subjects.Sum(row => row.Value)),
            Truncated = subjects.Count > MostSubjects,
            Notes = [.. Notes(kit, values.Rules, subjects.Count)],
        };
    }

    private static SciencePlaceRow RowOf(SciencePlace place, List<SubjectRow> offers) => new()
    {
        Situation = place.Situation.ToString(),
        Biome = place.Biome,
        Value = Valuation.Rounded(offers.Sum(row => row.Value)),
    };

    private static IEnumerable<string> Notes(List<Tool> kit, SaveRules rules, int count)
    {
        if (rules.Science is null) yield return NoScience;
        if (kit.Count == 0) yield return "There is no instrument, and no crew.";
        if (count > MostSubjects) yield return "Only the best are listed. total_value counts them all.";
        if (!kit.Exists(each => each.Part == KerbalOutside)) yield break;
        if (!rules.AllowsEvaAnywhere)
            yield return "Reports from outside, away from home's ground, need the Astronaut Complex at level 2.";
        if (!rules.AllowsSamples) yield return "Surface samples need Research and Development at level 2.";
    }

    private List<SubjectRow> OffersAt(SciencePlace place, List<Tool> kit, Valuation values, VesselScience? vessel)
    {
        var mayGoOutside = place.IsOnGround
            ? values.Rules.AllowsEvaAnywhere || place.Body == host.Universe.Home
            : values.Rules.AllowsEvaAnywhere && place.Situation >= ScienceSituation.InSpaceLow;
        var link = vessel is null ? null : new Downlink(vessel, reserve: 0);
        return
        [
            .. from tool in kit
               where mayGoOutside || tool.Part != KerbalOutside
               let subject = Subject.At(host.Science, tool.Instrument.ExperimentId, place)
               where subject is not null
               let value = vessel?.ValueOf(subject) ?? values.Of(subject)
               where value >= Valuation.Least
               let share = link?.ShareOf(tool.Instrument.TransmitShare) ?? tool.Instrument.TransmitShare
               select new SubjectRow
               {
                   Id = subject.Id,
                   Value = Valuation.Rounded(value),
                   TransmitValue = Valuation.Rounded(Math.Min(value, values.Of(subject, share: share))),
                   Charge = link?.ChargeFor(subject.Experiment.Mits),
                   Part = tool.Part,
               },
        ];
    }

    /// <summary>One of each experiment. Out of flight, that of the cheapest part.</summary>
    private IEnumerable<Tool> KitOf(VesselScience? vessel)
    {
        var parts = vessel is null
            ? host.Catalogue.Parts.Where(IsOnOffer).OrderBy(part => part.Cost).ToList()
            : [.. vessel.Instruments.Where(each => IsUsable(each, vessel)).Select(each => each.Part.Info)];
        var hasCrew = vessel is null ? parts.Exists(part => part.Seats > 0) : vessel.Vessel.Crew.Count > 0;
        var mounted = parts.SelectMany(InstrumentsInfo.Of, (part, instrument) => new Tool(instrument, part.Name));
        var carried = Instrument.OfKerbal.Where(_ => hasCrew).Select(instrument => new Tool(instrument, KerbalOutside));
        return mounted.Concat(carried).GroupBy(tool => tool.Instrument.ExperimentId, (_, alike) => alike.First());
    }

    private static bool IsUsable(MountedInstrument instrument, VesselScience vessel)
    {
        var crew = vessel.Vessel.Crew;
        if (instrument.IsSpent) return crew.Any(kerbal => kerbal.Trait == Kerbal.Scientist);
        return !instrument.Info.Usage.HasFlag(Usage.CrewInPart) || crew.Count > 0;
    }

    private bool IsOnOffer(PartInfo part) =>
        part is { Hidden: false, Retired: false } && InstrumentsInfo.Of(part).Count > 0 && host.Editor.IsUnlocked(part);

    /// <param name="Part">The name of its kind.</param>
    private sealed record Tool(Instrument Instrument, string Part);
}
