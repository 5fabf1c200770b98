using System.IO;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Saves;

/// <summary>Knows which saves there are and which may be changed, and backs each up before its first change.</summary>
/// <param name="allowed">Empty for all.</param>
public sealed class SaveStore(IHost host, IReadOnlyList<string> allowed)
{
    private readonly HashSet<string> backedUp = [];

    public string Root => host.Saves.Root ?? throw new CommandException(
        ErrorCode.NoSaveFolder, "This host keeps no files.", "Start the simulator through the server.");

    /// <summary>The open save's file is of another world than the one that is open, which began afresh.</summary>
    public bool HoldsAnotherWorld => Shared?.HoldsAnotherWorld == true;

    private ISharedSaves? Shared => host.Saves as ISharedSaves;

    public CheckpointFolder CheckpointsOf(string save) => new(Path.Combine(Root, save), host.Saves.Extension);

    /// <summary>Does some work on the saves while no other process does, and words a failure of the disk.</summary>
    public T Exclusively<T>(Func<T> work)
    {
        if (host.Saves.Root is not { } root) return work();
        return UserFile.Guarded(root, () =>
        {
            using var held = Shared?.Lock();
            return work();
        });
    }

    public string PathOf(string save, string file) => Path.Combine(Root, save, file + host.Saves.Extension);

    /// <summary>Every folder's name, whether or not it holds a save.</summary>
    public List<string> Folders() => Directory.Exists(Root)
        ? UserFile.Guarded(Root, () => Directory.GetDirectories(Root).Select(Path.GetFileName).ToList())
        : [];

    public List<string> Names() => Folders()
        .Where(save => File.Exists(PathOf(save, SaveFiles.Persistent)))
        .OrderBy(save => save, StringComparer.Ordinal)
        .ToList();

    /// <returns>The save's name as it is spelt on disk.</returns>
    public string Require(string name)
    {
        var saves = Names();
        if (saves.Contains(name)) return name;
        return saves.Find(save => save.Equals(name.Trim(), StringComparison.OrdinalIgnoreCase))
            ?? throw new CommandException(
                ErrorCode.UnknownSave, $"There is no save {Nearest.Quote(name)}.", Nearest.Hint(name, saves));
    }

    public bool Allows(string save) => allowed.Count == 0 || allowed.Contains(save, StringComparer.OrdinalIgnoreCase);

    public void RequireAllowed(string save)
    {
        if (Allows(save)) return;
        throw new CommandException(
            ErrorCode.SaveNotAllowed,
            $"The save {Nearest.Quote(save)} is not in allowedSaves, so it can only be read.",
            $"Load or make one of: {Nearest.Some(allowed)}. Or ask the player to add it in config.cfg.");
    }

    /// <summary>Refuses a save that may not be changed, and backs one up that is changed for the first time.</summary>
    public void BeforeChange()
    {
        if (host.Scenes.SaveName is not { } save) return;
        RequireAllowed(save);
        if (host.Saves.Root is null || backedUp.Contains(save)) return;
        if (BackUp(save) is { } copy) host.Log($"Backed up the save to {copy}");
        backedUp.Add(save);
    }

    /// <returns>The copy's path; null for a save that has never been written.</returns>
    public string? BackUp(string save) =>
        UserFile.Guarded(Root, () => SaveFiles.BackUp(PathOf(save, SaveFiles.Persistent)));

    /// <summary>Has the game write a draft first, so that a full disk or a crash cannot leave half a file.</summary>
    /// <returns>The path.</returns>
    public string Write(string file) => UserFile.Guarded(Root, () =>
    {
        var save = host.Scenes.SaveName!;
        var draft = $"kspmcp-draft-{Guid.NewGuid():N}";
        try
        {
            host.Saves.Write(draft);
            if (file == SaveFiles.Persistent) Shared?.KeepOtherWorld();
            UserFile.MoveOver(PathOf(save, draft), PathOf(save, file));
            return PathOf(save, file);
        }
        finally
        {
            // The game writes a summary beside each file.
            foreach (var left in Directory.GetFiles(Path.Combine(Root, save), $"{draft}.*")) File.Delete(left);
        }
    });

    /// <summary>Refuses a game that cannot be saved as it stands.</summary>
    public void RequireSettled()
    {
        host.Scenes.RequireOpenSave();
        if (host.Scenes.Current != Scene.Flight || host.Scenes.CanLeaveFlight) return;
        throw new CommandException(
            ErrorCode.CannotSave,
            "The game does not save a vessel that is in the air, under thrust or moving over the ground, "
            + "nor a kerbal on a ladder.",
            "Reach orbit or come to rest first.");
    }
}
