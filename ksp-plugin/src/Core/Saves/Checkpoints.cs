using System.IO;
using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Saves;

/// <summary>Named copies of the open game. The SHA-256 of each is its identity, which a restore checks.</summary>
/// <param name="keepUnsavedCraft">Called before the editor's craft would be lost.</param>
public sealed class Checkpoints(IHost host, SaveStore saves, Timeline timeline, Action keepUnsavedCraft)
{
    // Of the checkpoints from before a restore, and as many of those from before a load.
    private const int AutomaticKept = 10;

    public IEnumerable<Command> Commands =>
    [
        Command.Of(SaveCheckpoint.Declaration, request => InOpenSave(() => Save(request))),
        Command.Of(ListCheckpoints.Declaration, List),
        Command.Of(RestoreCheckpoint.Declaration, request => InOpenSave(() => Restore(request))),
        Command.Of(DeleteCheckpoint.Declaration, request => InOpenSave(() => Delete(request))),
    ];

    private string OpenSave => host.Scenes.SaveName!;

    private CheckpointFolder Folder => saves.CheckpointsOf(OpenSave);

    /// <summary>Keeps the open game before another replaces it, even where the game would not offer to.</summary>
    /// <param name="nextSave">The name is one that this save lacks too, so that it can mean only one game.</param>
    /// <param name="spared">A checkpoint that must not be pruned.</param>
    /// <returns>The checkpoint's name; null if there is no game that may be written.</returns>
    public string? KeepPresent(CheckpointKind kind, string nextSave, string? spared = null)
    {
        if (host.Scenes.SaveName is not { } save || !saves.Allows(save)) return null;
        keepUnsavedCraft();
        var name = CheckpointFolder.NextName(kind, Folder, saves.CheckpointsOf(nextSave));
        Write(name, kind);
        Prune(kind, spared);
        return name;
    }

    private static CommandException Damaged(string message) =>
        new(ErrorCode.CheckpointDamaged, message, "Nothing was changed. Restore another checkpoint.");

    private T InOpenSave<T>(Func<T> work)
    {
        host.Scenes.RequireOpenSave();
        return saves.Exclusively(work);
    }

    private CheckpointsReply List(ListCheckpoints request)
    {
        host.Scenes.RequireOpenSave();
        var names = UserFile.Guarded(saves.Root, Folder.Names);
        // Worlds are never pruned, so they go last, where they cannot push the others off the first page.
        var notes = Folder.ReadAll().OrderBy(note => note.Automatic == CheckpointKind.World).ToList();
        var page = new Page(request.Offset, request.Limit);
        return new CheckpointsReply
        {
            Checkpoints = [.. page.Of(notes)],
            Total = notes.Count,
            NextOffset = page.NextOffset(notes.Count),
            Unreadable = [.. names.Except(notes.Select(note => note.Name))],
        };
    }

    private CheckpointSavedReply Save(SaveCheckpoint request)
    {
        var name = SaveFiles.RequireName(request.Name, request.Source, "name");
        saves.RequireSettled();
        // One that is replaced keeps its spelling, so that no system is left with two files.
        return Write(Folder.Find(name) ?? name, automatic: null);
    }

    private CheckpointRestoredReply Restore(RestoreCheckpoint request)
    {
        RequireQuickload();
        var name = Require(SaveFiles.RequireName(request.Name, request.Source, "name"));
        var note = Folder.Read(name)
            ?? throw Damaged($"{Folder.NotePath(name)} is damaged, or was written by a later release.");
        if (request.Sha256 is { } wanted) RequireContents(note, wanted.Trim().ToLowerInvariant());
        var path = Folder.GamePath(name);
        if (!Folder.TryMatch(note)) throw Damaged($"{path} is missing, or is not the file that was saved.");
        var kept = KeepPresent(CheckpointKind.BeforeRestore, OpenSave, spared: name);
        if (!host.Saves.TryOpen(OpenSave, CheckpointFolder.FileOf(name), inFlight: note.Vessel is not null))
            throw Damaged($"The game cannot read {path}.");
        timeline.OpeningCheckpoint(note.Sha256);
        return new CheckpointRestoredReply
        {
            Name = name,
            Ut = note.Ut,
            Sha256 = note.Sha256,
            KeptAs = kept,
            Scene = host.Scenes.Current,
            Ready = host.Scenes.IsReady,
        };
    }

    private void RequireQuickload()
    {
        if (host.Rules.AllowsQuickload) return;
        throw new CommandException(
            ErrorCode.CannotRevert,
            "This save's difficulty does not allow an earlier game to be brought back.",
            "Go on from the game as it is, and rehearse each mission before it flies.");
    }

    private CheckpointDeletedReply Delete(DeleteCheckpoint request)
    {
        var name = Require(SaveFiles.RequireName(request.Name, request.Source, "name"));
        Folder.Delete(name);
        return new CheckpointDeletedReply { Deleted = name };
    }

    /// <returns>The name as it is spelt on disk.</returns>
    private string Require(string name)
    {
        if (Folder.Find(name) is { } found) return found;
        var hint = saves.Names().Find(save => saves.CheckpointsOf(save).Find(name) is not null) is { } other
            ? $"The save {Nearest.Quote(other)} has one of that name: load it first, with ksp_game."
            : Nearest.Hint(name, Folder.Names());
        throw new CommandException(ErrorCode.UnknownCheckpoint, $"There is no checkpoint {Nearest.Quote(name)}.", hint);
    }

    private void RequireContents(CheckpointNote note, string sha256)
    {
        if (note.Sha256 == sha256) return;
        var backup = SaveFiles.FindBackup(Folder.GamePath(note.Name), sha256);
        var earlier = backup is null ? "" : $" The one that you meant is kept as {backup}.";
        throw new CommandException(
            ErrorCode.CheckpointChanged,
            $"The contents of the checkpoint {Nearest.Quote(note.Name)} have changed: it has been saved over.{earlier}",
            "Nothing was changed. Restore another, or this one as it is now with ksp_checkpoint and no sha256.");
    }

    private CheckpointSavedReply Write(string name, CheckpointKind? automatic)
    {
        var replaced = SaveFiles.BackUp(Folder.GamePath(name));
        var path = saves.Write(CheckpointFolder.FileOf(name));
        var note = new CheckpointNote
        {
            FormatVersion = CheckpointFolder.FormatVersion,
            Name = name,
            Sha256 = SaveFiles.Hash(path),
            Ut = host.Universe.Ut,
            Scene = host.Scenes.Current,
            Vessel = host.Scenes.Current == Scene.Flight ? host.Flight.Vessel?.Name : null,
            Automatic = automatic,
        };
        Folder.Write(note);
        timeline.Saved(note.Sha256);
        return new CheckpointSavedReply { CheckpointNote = note, ReplacedCopy = replaced };
    }

    private void Prune(CheckpointKind kind, string? spared)
    {
        var names = Folder.ReadAll().Where(note => note.Automatic == kind).Select(note => note.Name);
        var oldest = names.OrderByDescending(name => CheckpointFolder.NumberIn(name, kind)).Skip(AutomaticKept);
        foreach (var name in oldest.Where(name => name != spared)) Folder.Delete(name);
    }
}
