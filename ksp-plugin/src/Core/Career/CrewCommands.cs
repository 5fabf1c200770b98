using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Career;

/// <summary>The astronaut complex.</summary>
internal sealed class CrewCommands(IHost host, Treasury treasury)
{
    public IEnumerable<Command> All =>
    [
        Command.Of(ReadRoster.Declaration, _ => List()),
        Command.Of(HireKerbal.Declaration, Hire),
    ];

    private static List<Kerbal> Applicants(IEnumerable<RosterEntry> roster) =>
        [.. roster.Select(entry => entry.Kerbal).Where(kerbal => kerbal.Type == KerbalType.Applicant)];

    private static MemberRow Describe(RosterEntry entry) => new()
    {
        Name = entry.Kerbal.Name,
        Trait = entry.Kerbal.Trait,
        Level = entry.Kerbal.Level,
        Experience = entry.Experience,
        Status = entry.Status,
    };

    private static Kerbal Choose(List<Kerbal> applicants, string? name) =>
        applicants.Find(kerbal => name is null || kerbal.AnswersTo(name) || WireName.AreAlike(kerbal.Trait, name))
        ?? throw new CommandException(
            ErrorCode.UnknownKerbal,
            name is null ? "Nobody is applying." : $"No applicant has the name or the trait {Nearest.Quote(name)}.",
            applicants.Count == 0
                ? "Try again when some days have passed."
                : $"These apply: {Nearest.Some(applicants.Select(kerbal => $"{kerbal.Name} ({kerbal.Trait})"))}.");

    private RosterReply List()
    {
        host.Scenes.RequireOpenSave();
        var roster = host.Career.Roster();
        var limit = host.Rules.MaxCrew;
        return new RosterReply
        {
            Crew = [.. roster.Where(entry => entry.Kerbal.Type != KerbalType.Applicant).Select(Describe)],
            Applicants = Applicants(roster).ToDictionary(kerbal => kerbal.Name, kerbal => kerbal.Trait),
            HireCost = host.Career.HireCost,
            MaxCrew = Scalar.IsFinite(limit) ? (int)limit : null,
        };
    }

    private HiredReply Hire(HireKerbal request)
    {
        host.Scenes.RequireOpenSave();
        var roster = host.Career.Roster();
        var chosen = Choose(Applicants(roster), request.Name);
        var cost = host.Career.HireCost;
        RequireRoom(roster);
        treasury.RequireFunds(cost, "The next kerbal");
        treasury.RequireSpaceCenter();

        host.Career.Hire(chosen.Name);
        if (!host.Fleet.AvailableCrew().Any(kerbal => kerbal.Name == chosen.Name))
            throw Treasury.NotShown($"{chosen.Name} is hired");
        return new HiredReply { Hired = chosen.Name, Trait = chosen.Trait, Cost = cost, Balance = treasury.Balance };
    }

    private void RequireRoom(IEnumerable<RosterEntry> roster)
    {
        var active = roster.Count(entry => entry is { Kerbal.Type: KerbalType.Crew, Status: not CrewStatus.Dead });
        if (active < host.Rules.MaxCrew) return;
        throw new CommandException(
            ErrorCode.CrewLimit,
            Invariant($"The crew numbers {active}, and the astronaut complex holds {host.Rules.MaxCrew}."),
            "Upgrade AstronautComplex. A rescued kerbal joins whatever the limit is, and for nothing.");
    }
}
