using System.IO;
using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;

namespace KspMcp.Core.Saves;

/// <summary>The actions of <c>ksp_game</c> on whole saves.</summary>
/// <param name="keepUnsavedCraft">Called before the editor's craft would be lost.</param>
public sealed class SaveCommands(
    IHost host, SaveStore saves, Checkpoints checkpoints, Timeline timeline, Action keepUnsavedCraft)
{
    private const int MostListed = 100;

    // Ours, and the game's own.
    private static readonly string[] BackupFolders = [SaveFiles.BackupFolder, "Backup"];

    public IEnumerable<Command> All =>
    [
        Command.Of(ListSaves.Declaration, _ => List()),
        Command.Of(NewSandbox.Declaration, request => saves.Exclusively(() => StartSandbox(request))),
        Command.Of(NewGame.Declaration, request => saves.Exclusively(() => StartGame(request))),
        Command.Of(LoadSave.Declaration, request => saves.Exclusively(() => Load(request))),
        Command.Of(CopySave.Declaration, request => saves.Exclusively(() => Copy(request))),
        Command.Of(SaveGame.Declaration, _ => saves.Exclusively(Save)),
        Command.Of(ExitToMainMenu.Declaration, _ => saves.Exclusively(Exit)),
    ];

    private SavesReply List() =>
        new() { Saves = [.. saves.Names().Take(MostListed).Select(Describe)], SceneReply = host.Scenes.Report() };

    private SaveRow Describe(string save) =>
        new() { Name = save, Open = save == host.Scenes.SaveName, MayChange = saves.Allows(save) };

    private GameSavedReply Save()
    {
        saves.RequireSettled();
        var path = saves.Write(SaveFiles.Persistent);
        timeline.Saved(SaveFiles.Hash(path));
        return new GameSavedReply { Path = path, SceneReply = host.Scenes.Report() };
    }

    private SaveLeftReply Exit()
    {
        var wasSaved = SaveOnLeaving();
        if (host.Scenes.Current != Scene.MainMenu) host.Saves.Exit();
        return new SaveLeftReply { Saved = wasSaved, SceneReply = host.Scenes.Report() };
    }

    private SaveLeftReply StartSandbox(NewSandbox request) =>
        Start(RequireFreeName(request.Name, request.Source, "name"), PlayMode.Sandbox, DifficultyName.Normal);

    private SaveLeftReply StartGame(NewGame request) =>
        Start(RequireFreeName(request.Name, request.Source, "name"), request.Mode, request.Difficulty);

    private SaveLeftReply Start(string name, PlayMode mode, DifficultyName difficulty)
    {
        var wasSaved = SaveOnLeaving();
        host.Saves.StartGame(name, mode, difficulty);
        return new SaveLeftReply { Saved = wasSaved, SceneReply = host.Scenes.Report() };
    }

    private SaveLoadedReply Load(LoadSave request)
    {
        RequireReadyScene();
        var name = saves.Require(request.Name);
        // The game may write to a save as soon as it is open.
        if (saves.Allows(name)) saves.BackUp(name);
        var previous = host.Scenes.SaveName;
        var kept = checkpoints.KeepPresent(CheckpointKind.BeforeLoad, name);
        if (kept is not null && previous != name) WriteOnLeaving();
        var sha256 = SaveFiles.Hash(saves.PathOf(name, SaveFiles.Persistent));
        if (!host.Saves.TryOpen(name, SaveFiles.Persistent, inFlight: false))
        {
            throw new CommandException(
                ErrorCode.BadSave,
                $"The game cannot read the save {name}.",
                "Nothing was changed. It may be damaged, or from another version of the game.");
        }
        timeline.OpeningSave(sha256);
        return new SaveLoadedReply
        {
            PreviousSave = previous,
            KeptAs = kept,
            ToReturn = kept is null ? null : WayBack.To(previous!, kept, openSave: name),
            SceneReply = host.Scenes.Report(),
        };
    }

    private SaveCopiedReply Copy(CopySave request)
    {
        var original = saves.Require(request.Name ?? host.Scenes.SaveName ?? throw request.Source.Missing("name"));
        var copy = RequireFreeName(request.To, request.Source, "to");
        var root = saves.Root;
        var count = CopyFolder(Path.Combine(root, original), Path.Combine(root, copy));
        return new SaveCopiedReply { Copy = copy, Files = count, SceneReply = host.Scenes.Report() };
    }

    /// <summary>Copies a save as it is on disk, without its backups.</summary>
    /// <returns>The number of files.</returns>
    private int CopyFolder(string from, string to)
    {
        var files = Directory.GetFiles(from, "*", SearchOption.AllDirectories)
            .Select(path => path.Substring(from.Length + 1))
            .Where(file => !BackupFolders.Any(folder => file.StartsWith(folder, StringComparison.Ordinal)))
            .ToList();
        // A folder with no persistent file is not a save, so that one goes last.
        var persistent = SaveFiles.Persistent + host.Saves.Extension;
        foreach (var file in files.OrderBy(file => file == persistent))
            SaveFiles.Copy(Path.Combine(from, file), Path.Combine(to, file));
        return files.Count;
    }

    /// <returns>Whether it was written.</returns>
    private bool SaveOnLeaving()
    {
        RequireReadyScene();
        if (host.Scenes.SaveName is not { } save || !saves.Allows(save)) return false;
        saves.RequireSettled();
        keepUnsavedCraft();
        return WriteOnLeaving();
    }

    /// <returns>False for a fresh world with nothing in it, which must not take the place of an earlier one.</returns>
    private bool WriteOnLeaving()
    {
        if (saves.HoldsAnotherWorld && host.Fleet.List().Count == 0) return false;
        saves.BeforeChange();
        saves.Write(SaveFiles.Persistent);
        return true;
    }

    private void RequireReadyScene() => host.Scenes.Require(host.Scenes.Current);

    private string RequireFreeName(string given, JsonFields source, string key)
    {
        var name = SaveFiles.RequireName(given, source, key);
        saves.RequireAllowed(name);
        var taken = saves.Folders().Append(host.Scenes.SaveName);
        if (!taken.Contains(name, StringComparer.OrdinalIgnoreCase)) return name;
        throw new CommandException(
            ErrorCode.SaveExists,
            $"There is a save named {Nearest.Quote(name)} already.",
            "Choose another name: no save is ever replaced.");
    }
}
