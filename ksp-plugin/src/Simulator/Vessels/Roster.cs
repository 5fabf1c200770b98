using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using static System.FormattableString;

namespace KspMcp.Simulator.Vessels;

/// <summary>The kerbals who are not yet aboard anything. As in a sandbox, all are at the highest level.</summary>
public sealed class Roster(IEnumerable<VesselRecord> vessels)
{
    internal static readonly Kerbal[] FirstCrew =
    [
        Veteran("Jebediah Kerman", Kerbal.Pilot),
        Veteran("Bill Kerman", Kerbal.Engineer),
        Veteran("Bob Kerman", Kerbal.Scientist),
        Veteran("Valentina Kerman", Kerbal.Pilot),
    ];

    private readonly HashSet<string> assigned =
        [.. vessels.SelectMany(vessel => vessel.Crew).SelectMany(cabin => cabin).Select(kerbal => kerbal.Name)];

    /// <summary>Others are hired only as seats need them.</summary>
    public IReadOnlyList<Kerbal> Available => Array.FindAll(FirstCrew, kerbal => !assigned.Contains(kerbal.Name));

    /// <summary>One of the first four, or else a pilot of that name.</summary>
    public static Kerbal Named(string name) =>
        Array.Find(FirstCrew, kerbal => kerbal.Name == name) ?? Veteran(name, Kerbal.Pilot);

    /// <returns>The crew by part id.</returns>
    public ILookup<string, Kerbal> Seat(Craft craft) => craft.Parts()
        .SelectMany(CrewFor, (part, kerbal) => (PartId: part.Id, Kerbal: kerbal))
        .ToLookup(seat => seat.PartId, seat => seat.Kerbal);

    /// <summary>Has those kerbals, and no others, take a craft's first seats. False if they cannot.</summary>
    public bool Choose(Craft craft, List<string> names)
    {
        var seated = 0;
        foreach (var part in craft.Parts())
        {
            part.ChosenCrew = [.. names.Skip(seated).Take(part.Info.Seats)];
            part.Crew = part.ChosenCrew.Count;
            seated += part.Crew;
        }
        return seated == names.Count && names.TrueForAll(assigned.Add);
    }

    private static Kerbal Veteran(string name, string trait) => new(name, trait, Kerbal.HighestLevel, KerbalType.Crew);

    private IEnumerable<Kerbal> CrewFor(CraftPart part) =>
        part.ChosenCrew?.Select(Named) ?? Enumerable.Range(0, part.Crew).Select(_ => AssignNext());

    private Kerbal AssignNext()
    {
        var numbers = Enumerable.Range(FirstCrew.Length + 1, short.MaxValue);
        var recruits = numbers.Select(number => Named(Invariant($"Kerbal {number}")));
        var next = FirstCrew.Concat(recruits).First(kerbal => !assigned.Contains(kerbal.Name));
        assigned.Add(next.Name);
        return next;
    }
}
