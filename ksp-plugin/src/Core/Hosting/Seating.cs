using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using static System.FormattableString;

namespace KspMcp.Core.Hosting;

/// <param name="Seat">Counted from 0 within the part.</param>
public sealed record SeatAssignment(uint PartUid, int Seat, Kerbal Kerbal);

/// <summary>Who takes each seat that a craft fills. A .craft file holds no crew.</summary>
public static class Seating
{
    /// <param name="hire">Adds a kerbal to the save. It is called only where that costs no funds.</param>
    public static List<SeatAssignment> Fill(Craft craft, SaveRules rules, IEnumerable<Kerbal> free, Func<Kerbal> hire)
    {
        var cabins = Cabins(craft);
        var seats = cabins.SelectMany(SeatsToFill).ToList();
        var crew = free.ToList();
        var chosen = cabins.SelectMany(cabin => cabin.ChosenCrew ?? []).ToList();
        if (chosen.Count > 0) return Pair(seats, chosen.Select(name => Require(name, crew)));
        // A tourist flies only when named.
        crew.RemoveAll(kerbal => kerbal.Type != KerbalType.Crew);
        var hiringCostsFunds = rules.Funds is not null;
        if (crew.Count < seats.Count && hiringCostsFunds)
        {
            throw new CommandException(
                ErrorCode.CrewUnavailable,
                Invariant($"The craft seats {seats.Count} kerbals, and {crew.Count} are free."),
                "Seat fewer, fly with a probe core, or hire more with ksp_career.");
        }
        while (crew.Count < seats.Count) crew.Add(hire());
        return Pair(seats, crew.OrderBy(kerbal => !kerbal.IsPilot));
    }

    /// <summary>
    /// A copy of the craft with just those kerbals aboard. If they are as many as it seated, they take the same seats.
    /// </summary>
    /// <param name="names">With or without the surname.</param>
    public static Craft WithCrew(Craft craft, IReadOnlyList<string> names, IReadOnlyList<Kerbal> free)
    {
        var crew = names.Select(name => Require(name, free).Name).ToList();
        var crewed = craft.Copy();
        var cabins = Cabins(crewed);
        RequireSeats(crew, cabins.Sum(cabin => cabin.Info.Seats));
        var keepsSeats = crew.Count == cabins.Sum(cabin => cabin.Crew);
        var seated = 0;
        foreach (var cabin in cabins)
        {
            cabin.ChosenCrew = [.. crew.Skip(seated).Take(keepsSeats ? cabin.Crew : cabin.Info.Seats)];
            cabin.Crew = cabin.ChosenCrew.Count;
            seated += cabin.Crew;
        }
        return crewed;
    }

    private static Kerbal Require(string name, IReadOnlyList<Kerbal> free) =>
        free.FirstOrDefault(kerbal => kerbal.AnswersTo(name)) ?? throw new CommandException(
            ErrorCode.CrewUnavailable,
            $"No kerbal named {Nearest.Quote(name)} is free to fly.",
            free.Count > 0
                ? $"These are free: {Nearest.Some(free.Select(kerbal => kerbal.Name))}."
                : "Nobody is free. Recover a crew first, or leave the names out.");

    private static void RequireSeats(List<string> crew, int seats)
    {
        if (crew.GroupBy(name => name).FirstOrDefault(same => same.Count() > 1) is { } twice)
            throw new CommandException(ErrorCode.InvalidArgument, $"{twice.Key} is named twice.", "Name each once.");
        if (crew.Count <= seats) return;
        throw new CommandException(
            ErrorCode.NoFreeSeat,
            Invariant($"The craft seats {seats}, not {crew.Count}."),
            "Name fewer kerbals, or add a cabin.");
    }

    // Command seats come first and so get the pilots, without whom there is no SAS.
    private static List<CraftPart> Cabins(Craft craft) =>
        [.. craft.Parts().Where(part => part.Info.Seats > 0).OrderBy(part => part.Info.Command is null)];

    private static List<SeatAssignment> Pair(List<(uint PartUid, int Index)> seats, IEnumerable<Kerbal> crew) =>
        [.. seats.Zip(crew, (seat, kerbal) => new SeatAssignment(seat.PartUid, seat.Index, kerbal))];

    private static IEnumerable<(uint PartUid, int Index)> SeatsToFill(CraftPart part) =>
        Enumerable.Range(0, Math.Min(part.Crew, part.Info.Seats)).Select(index => (part.Uid, index));
}
