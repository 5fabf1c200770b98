using System.IO;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Json;
using KspMcp.Core.Saves;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Persistence;

/// <summary>A saved game on disk, read only as far as is needed to list it and to keep it.</summary>
/// <param name="Vessel">The name of the one that was being flown.</param>
/// <param name="Career">As JSON; null for a sandbox.</param>
internal sealed record WorldFile(
    string Path, double Ut, IReadOnlyList<JsonFields> Vessels, string? Vessel, Session? Session, string? Career)
{
    public bool IsEmpty => Vessels.Count == 0 && !HasWorkInHand && Career is null;

    public bool HasWorkInHand => Session is { Craft: not null } or { Mission: not null };

    /// <returns>Null if it is missing, damaged or of a later release.</returns>
    public static WorldFile? TryRead(string path)
    {
        try
        {
            var json = UserFile.ReadJson(path, ErrorCode.BadSave, "docs/saves.md");
            var vessels = json.Each("vessels");
            var active = vessels.FirstOrDefault(vessel => vessel.Text("id") == json.Text("active"));
            return new WorldFile(path, json.Figure("ut"), vessels, active?.Name(), Session.In(json), CareerIn(json));
        }
        catch (CommandException)
        {
            return null;
        }
    }

    /// <summary>It holds nothing that the other lacks.</summary>
    public bool IsWithin(WorldFile? other) =>
        !HasWorkInHand && Ut == other?.Ut && Career == other.Career
        && TextsOf(Vessels).SequenceEqual(TextsOf(other.Vessels));

    public bool IsKeptIn(CheckpointFolder checkpoints)
    {
        var hash = SaveFiles.Hash(Path);
        return checkpoints.ReadAll().Exists(note => note.Automatic == CheckpointKind.World && note.Sha256 == hash);
    }

    /// <summary>As the checkpoint world-N, unless it is one already.</summary>
    public void KeepIn(CheckpointFolder checkpoints)
    {
        if (IsEmpty || IsKeptIn(checkpoints)) return;
        var name = CheckpointFolder.NextName(CheckpointKind.World, checkpoints);
        SaveFiles.Copy(Path, checkpoints.GamePath(name));
        checkpoints.Write(new CheckpointNote
        {
            FormatVersion = CheckpointFolder.FormatVersion,
            Name = name,
            Sha256 = SaveFiles.Hash(Path),
            Ut = Ut,
            Scene = Session?.Scene ?? (Vessel is null ? Scene.SpaceCenter : Scene.Flight),
            Vessel = Vessel,
            Automatic = CheckpointKind.World,
        });
        // Worlds are listed by when they were last played.
        File.SetLastWriteTimeUtc(checkpoints.NotePath(name), File.GetLastWriteTimeUtc(Path));
    }

    private static string? CareerIn(JsonFields json) =>
        json.Object(Programme.Key) is { } programme && programme.Text("mode") != PlayMode.Sandbox.ToWire()
            ? programme.Source.ToString()
            : null;

    private static IEnumerable<string> TextsOf(IEnumerable<JsonFields> vessels) =>
        vessels.Select(vessel => vessel.Source.ToString());
}
