using KspMcp.Core.Aero;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <param name="Subject">Null for one that Core cannot read, such as a mod's. It is kept, and counts for 0.</param>
/// <param name="Value">If it is recovered, after the others of its subject that are likelier to be.</param>
internal sealed record HeldResult(CraftPart Part, ScienceResult Result, Subject? Subject, double Value)
{
    /// <summary>The one that it is still in.</summary>
    public Instrument? Instrument => Result.IsStored
        ? null
        : InstrumentsInfo.Of(Part.Info).FirstOrDefault(each => each.ExperimentId == Result.ExperimentId);

    public bool IsWorthKeeping => Subject is null || Value >= Valuation.Least;
}

internal sealed record MountedInstrument(CraftPart Part, Instrument Info)
{
    public ScienceResult? Reading => Part.Science.ReadingOf(Info.ExperimentId);
    public bool IsSpent => Part.Science.Spent.Contains(Info.ExperimentId);
    public bool IsReady => Reading is null && !IsSpent;
}

/// <summary>The active vessel's instruments and results at one instant, with what each is worth.</summary>
internal sealed class VesselScience
{
    /// <summary>In place of the stage that drops a part.</summary>
    public const int Stays = -1, LeavesNow = int.MaxValue;

    private readonly Dictionary<CraftPart, int> drops;

    /// <param name="leaving">The ids of parts that are about to be left for good.</param>
    public VesselScience(IHost host, IVessel vessel, VesselState state, Valuation values, IEnumerable<string> leaving)
    {
        Host = host;
        Vessel = vessel;
        State = state;
        Values = values;
        Craft = vessel.Describe();
        Stance = host.Flight.Eva.Read()?.Stance;
        Place = SciencePlace.Of(host.Science, state);
        drops = Separation.DropStages(Craft, state.Stage);
        var all = Craft.Parts();
        foreach (var part in all.Where(part => leaving.Contains(part.Id))) drops[part] = LeavesNow;
        Parts = [.. all.OrderBy(DropStage)];
        Instruments = [.. Parts.SelectMany(part => InstrumentsInfo.Of(part.Info), (part, each) => Mount(part, each))];
        foreach (var part in Parts)
        {
            foreach (var result in part.Science.Results.OrderBy(each => !each.IsStored))
                Results.Add(Appraise(part, result));
        }
    }

    public IHost Host { get; }
    public IVessel Vessel { get; }
    public VesselState State { get; }
    public Valuation Values { get; }
    public Craft Craft { get; }
    public SciencePlace Place { get; }

    /// <summary>Null unless the vessel is a kerbal outside.</summary>
    public Stance? Stance { get; }

    public bool IsOutside => Stance is not null;

    /// <summary>Those that stay longest come first, as in the next two.</summary>
    public List<CraftPart> Parts { get; }

    public List<MountedInstrument> Instruments { get; }
    public List<HeldResult> Results { get; } = [];
    public double TotalValue => Results.Sum(result => result.Value);
    public bool IsAtHome => State.Body == Host.Universe.Home;
    public IEnumerable<CraftPart> Labs => Parts.Where(part => part.Info.Module<LabInfo>() is not null);

    /// <summary>Those that can take results from inside.</summary>
    public IEnumerable<CraftPart> Collectors =>
        Parts.Where(part => part.Info.Module<ScienceContainerInfo>() is { CollectsInside: true });

    public static bool HasRoomFor(CraftPart part, string subjectId) =>
        part.Info.Module<ScienceContainerInfo>() is { } store
        && (store.TakesRepeats || !part.Science.Stores(subjectId));

    /// <summary>The higher, the sooner it goes.</summary>
    public int DropStage(CraftPart part) => drops[part];

    /// <summary>Of one more result, on top of those aboard.</summary>
    public double ValueOf(Subject subject) =>
        Values.Of(subject, before: Results.Count(held => held.Result.SubjectId == subject.Id));

    /// <summary>As one more on top of those aboard.</summary>
    public HeldResult Appraise(CraftPart part, ScienceResult result)
    {
        var subject = Subject.Parse(Host, result.SubjectId);
        return new HeldResult(part, result, subject, subject is null ? 0 : ValueOf(subject));
    }

    /// <returns>Null where the experiment does not work, or the save does not allow it.</returns>
    public Subject? SubjectHere(Instrument instrument) =>
        IsLocked(instrument, Values.Rules) ? null : Subject.At(Host.Science, instrument.ExperimentId, Place);

    public static bool IsLocked(Instrument instrument, SaveRules rules) =>
        instrument.ExperimentId == Instrument.SurfaceSample && !rules.AllowsSamples;

    public IEnumerable<Kerbal> ScientistsIn(CraftPart part) =>
        part.Crew == 0 ? [] : Vessel.CrewOf(part.Id).Where(kerbal => kerbal.Trait == Kerbal.Scientist);

    /// <summary>What it lacks to be run here, were it empty: a clause. Null if it lacks nothing.</summary>
    public string? WhyNotRun(MountedInstrument instrument)
    {
        var (part, info) = instrument;
        if (instrument.IsSpent) return "it is spent, until a scientist outside or a lab restores it";
        if (IsLocked(info, Values.Rules)) return "samples need Research and Development at level 2";
        if (SubjectHere(info) is null) return $"it does not work in {Place.Situation} at {Place.Body.Name}";
        var isOffFeet = Stance is Wire.Stance.OnLadder or Wire.Stance.Floating;
        if (IsOutside) return isOffFeet && info.ExperimentId == Instrument.SurfaceSample ? "it needs the ground" : null;
        if (info.Usage == Usage.Never) return "it cannot be run from inside";
        if (info.Usage.HasFlag(Usage.Control) && !State.Commandable) return "the vessel has no control";
        if (info.Usage.HasFlag(Usage.CrewInPart) && part.Crew == 0) return "nobody is in that part";
        if (info.Usage.HasFlag(Usage.CrewInVessel) && Vessel.Crew.Count == 0) return "nobody is aboard";
        if (info.Usage.HasFlag(Usage.Scientist) && !Parts.SelectMany(ScientistsIn).Any()) return "it needs a scientist";
        return info.NeedsOpenAir && IsShutIn(part) ? "it is inside a fairing or a bay" : null;
    }

    private static MountedInstrument Mount(CraftPart part, Instrument info) => new(part, info);

    private bool IsShutIn(CraftPart part) =>
        Parts.Where(Exposure.IsEnclosure).Any(enclosure => Exposure.Shields(enclosure, part));
}
