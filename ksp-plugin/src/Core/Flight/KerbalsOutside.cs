using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Eva;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>
/// Remembers which vessel each kerbal outside came from, and who sat where in it. Passing through a hatch may take a
/// change of seats, which is undone when the kerbal is in.
/// </summary>
public sealed class KerbalsOutside(IHost host)
{
    // Metres within which the game has a vessel's parts loaded.
    private const double InRange = 2200;

    private readonly Dictionary<string, string> homes = [];

    // By vessel id: each kerbal's part, by name.
    private readonly Dictionary<string, Dictionary<string, string>> seatings = [];

    private string? flown;

    public Command Command => Command.Of(ListKerbalsOutside.Declaration, _ => List());

    /// <summary>After the active vessel has changed.</summary>
    public void Follow(IVessel? vessel) => flown = vessel is null ? null : host.Flight.Eva.Read()?.Name;

    /// <summary>The kerbal who was being flown until now, if they are in that vessel.</summary>
    public string? WhoBoarded(IVessel vessel) =>
        host.Flight.Eva.Read() is null && vessel.Crew.Any(each => each.Name == flown) ? flown : null;

    public void NoteExit(string kerbal, IVessel vessel)
    {
        homes[kerbal] = vessel.Id;
        NoteSeats(vessel);
    }

    /// <summary>Before anyone moves. Those who are outside keep the seats that they were last seen in.</summary>
    public void NoteSeats(IVessel vessel)
    {
        if (!seatings.TryGetValue(vessel.Id, out var seats)) seatings[vessel.Id] = seats = [];
        foreach (var cabin in Cabins(vessel))
        {
            foreach (var kerbal in vessel.CrewOf(cabin.Id).Where(each => !seats.ContainsKey(each.Name)))
                seats[kerbal.Name] = cabin.Id;
        }
    }

    /// <summary>The vessel that the kerbal left, or else the nearest. It is in range, and has a free seat.</summary>
    public VesselSummary? HomeOf(VesselSummary kerbal, IReadOnlyList<VesselSummary> fleet)
    {
        double Distance(VesselSummary other) => (other.Orbit.Position - kerbal.Orbit.Position).Length;
        homes.TryGetValue(kerbal.Crew.FirstOrDefault()?.Name ?? "", out var left);
        return fleet
            .Where(each => each.Body == kerbal.Body && each.Seats > each.Crew.Count && Distance(each) < InRange)
            .OrderByDescending(each => each.Id == left)
            .ThenBy(Distance)
            .FirstOrDefault();
    }

    public void NoteBoarding(string kerbal, IVessel vessel)
    {
        homes.Remove(kerbal);
        RestoreSeats(vessel);
        if (!homes.ContainsValue(vessel.Id)) seatings.Remove(vessel.Id);
    }

    /// <summary>As far as the free seats allow.</summary>
    private void RestoreSeats(IVessel vessel)
    {
        if (!seatings.TryGetValue(vessel.Id, out var seats)) return;

        var cabins = Cabins(vessel);
        foreach (var seat in seats)
        {
            var cabin = cabins.Find(each => each.Id == seat.Value);
            var isAboard = vessel.Crew.Any(each => each.Name == seat.Key);
            if (cabin is null || !isAboard || vessel.CrewOf(cabin.Id).Any(each => each.Name == seat.Key)) continue;

            bool IsGuest(Kerbal each) => !seats.TryGetValue(each.Name, out var own) || own != cabin.Id;
            var guest = Doorway.HasRoom(vessel, cabin) ? null : vessel.CrewOf(cabin.Id).FirstOrDefault(IsGuest);
            if (guest is not null && cabins.Find(each => Doorway.HasRoom(vessel, each)) is { } spare)
                vessel.MoveCrew(guest.Name, spare.Id);
            if (Doorway.HasRoom(vessel, cabin)) vessel.MoveCrew(seat.Key, cabin.Id);
        }
    }

    private static List<CraftPart> Cabins(IVessel vessel) =>
        vessel.Describe().Parts().FindAll(part => part.Info.Seats > 0);

    private OutsideReply List()
    {
        host.Scenes.RequireOpenSave();
        var fleet = host.Fleet.List();
        var outside =
            from vessel in fleet
            where vessel.Kind == VesselKind.Kerbal
            from kerbal in vessel.Crew
            select new KerbalOutside
            {
                Kerbal = kerbal.Name,
                VesselId = vessel.Id,
                Home = HomeOf(vessel, fleet)?.Id,
                IsStranded = kerbal.Type == KerbalType.Unowned,
            };
        return new OutsideReply { Outside = [.. outside] };
    }
}
