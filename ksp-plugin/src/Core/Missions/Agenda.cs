using KspMcp.Core.Hosting;

namespace KspMcp.Core.Missions;

/// <summary>The parked missions of each save. Only those of the open one show.</summary>
public sealed class Agenda(IHost host)
{
    private readonly Dictionary<string, IReadOnlyList<ParkedMission>> bySave = [];

    /// <summary>The soonest first. It is one object until it changes.</summary>
    public IReadOnlyList<ParkedMission> Parked
    {
        get
        {
            if (host.Scenes.SaveName is not { } save) return [];
            if (bySave.TryGetValue(save, out var parked)) return parked;
            return bySave[save] = File?.Read(host.Log) ?? [];
        }
    }

    public IReadOnlyList<Appointment> Appointments => [.. Parked.Select(each => each.Appointment)];

    // The simulator keeps them in its saved worlds, of which one save may have many.
    private AgendaFile? File =>
        host.Backend == Backend.Game && host.Scenes.SaveFolder is { } folder ? new AgendaFile(folder) : null;

    public ParkedMission? Find(string id) => Parked.FirstOrDefault(each => each.Id == id);

    /// <summary>In place of any with the same id.</summary>
    public void Put(ParkedMission mission) => Keep([.. Parked.Where(each => each.Id != mission.Id), mission]);

    public void Remove(string id) => Keep(Parked.Where(each => each.Id != id));

    /// <summary>The clock is no longer held for it.</summary>
    public void Postpone(ParkedMission mission) =>
        Put(mission with { Appointment = mission.Appointment with { LastUt = null } });

    private void Keep(IEnumerable<ParkedMission> missions)
    {
        List<ParkedMission> parked = [.. missions.OrderBy(each => each.Appointment.DueUt)];
        bySave[host.Scenes.SaveName!] = parked;
        File?.Write(parked, host.Log);
    }
}
