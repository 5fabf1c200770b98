using System.IO;
using KspMcp.Core.Commands;
using KspMcp.Core.Files;
using KspMcp.Core.Saves;
using KspMcp.Simulator.Hosting;

namespace KspMcp.Simulator.Persistence;

/// <summary>Lists the worlds that earlier runs left in any save, each with the call that brings it back.</summary>
internal sealed class EarlierWorldsCommand(SimHost host, Autosave autosave)
{
    private const int MostListed = 5;

    public Command Command => Command.Of(ListEarlierWorlds.Declaration, _ => UserFile.Guarded("the saves", Run));

    private SimSaves Saves => host.Files;

    private EarlierWorldsReply Run()
    {
        if (Saves.Root is not null) autosave.Running.RetireAbandoned();
        var places = Saves.Folders().SelectMany(PlacesIn).OrderByDescending(place => place.LastPlayed).ToList();
        return new EarlierWorldsReply
        {
            Worlds = [.. places.Select(Describe).OfType<EarlierWorldRow>().Take(MostListed)],
            Total = places.Count,
            IsFresh = Saves.IsFresh,
            SaveWarning = autosave.Problem,
        };
    }

    private IEnumerable<Place> PlacesIn(string save)
    {
        var checkpoints = Saves.CheckpointsOf(save);
        foreach (var name in checkpoints.ReadAll().Where(IsWorld).Select(note => note.Name))
            yield return new Place(
                save, name, checkpoints.GamePath(name), File.GetLastWriteTimeUtc(checkpoints.NotePath(name)));

        // Whoever has opened a save has seen the list of the others.
        var mayBeUnseen = save == host.SaveName ? Saves.HoldsAnotherWorld : Saves.IsFresh;
        if (!mayBeUnseen) yield break;
        var path = Saves.PersistentPath(save);
        if (WorldFile.TryRead(path) is { IsEmpty: false } world && !world.IsKeptIn(checkpoints))
            yield return new Place(save, Checkpoint: null, path, File.GetLastWriteTimeUtc(path));
    }

    private static bool IsWorld(CheckpointNote note) => note.Automatic == CheckpointKind.World;

    private EarlierWorldRow? Describe(Place place) => WorldFile.TryRead(place.Path) is not { } world ? null : new()
    {
        Save = place.Save,
        Checkpoint = place.Checkpoint,
        Ut = Math.Round(world.Ut),
        VesselCount = world.Vessels.Count,
        Vessel = world.Vessel,
        MissionId = place.Checkpoint is null ? null : world.Session?.Mission?.FirstId,
        Call = WayBack.To(place.Save, place.Checkpoint, host.SaveName),
    };

    private sealed record Place(string Save, string? Checkpoint, string Path, DateTime LastPlayed);
}
