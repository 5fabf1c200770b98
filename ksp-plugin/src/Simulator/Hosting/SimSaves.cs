using System.IO;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Saves;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Persistence;
using KspMcp.Simulator.Snapshots;

namespace KspMcp.Simulator.Hosting;

/// <summary>Saves as JSON, under the server's home folder, which other simulators may share.</summary>
public sealed class SimSaves(SimHost host) : ISharedSaves
{
    internal const string RulesKey = "scenario";

    // Another simulator's write takes milliseconds. One that holds the saves this long is stuck.
    private static readonly TimeSpan LockPatience = TimeSpan.FromSeconds(5);

    // Of the files that this process has opened or written. Of its many autosaves, only the last is remembered.
    private readonly HashSet<string> ownHashes = [];
    private string? autosaveHash;

    public string? Root { get; set; }
    public string Extension => ".json";

    public bool HoldsAnotherWorld
    {
        get
        {
            if (Root is null || host.SaveName is not { } save || !File.Exists(PersistentPath(save))) return false;
            var hash = SaveFiles.Hash(PersistentPath(save));
            return hash != autosaveHash && !ownHashes.Contains(hash);
        }
    }

    /// <summary>No saved game has been opened, and no new one started.</summary>
    internal bool IsFresh { get; private set; } = true;

    /// <summary>The expansions of the scenario that made the world, which each save carries on.</summary>
    internal JsonObject? Rules { get; set; }

    /// <summary>That of an autosave that is being opened, until Core has been given it.</summary>
    internal OpenMission? MissionToReopen { get; set; }

    public IDisposable Lock() => FileLock.Take(Path.Combine(Root!, "saves.lock"), LockPatience);

    public void KeepOtherWorld()
    {
        if (!HoldsAnotherWorld) return;
        var path = PersistentPath(host.SaveName!);
        if (WorldFile.TryRead(path) is { } world) world.KeepIn(CheckpointsOf(host.SaveName!));
        else SaveFiles.BackUp(path);
    }

    public void Write(string file)
    {
        var path = Path.Combine(Directory.CreateDirectory(host.SaveFolder!).FullName, file + Extension);
        UserFile.WriteText(path, Serialize(session: null));
        ownHashes.Add(SaveFiles.Hash(path));
        host.History?.Saved(path);
    }

    public bool TryOpen(string save, string file, bool inFlight)
    {
        try
        {
            // A load of a save ends at the space centre, as in the game, even if its file is an autosave.
            Open(save, Path.Combine(Root!, save, file + Extension), inFlight, resumes: file != SaveFiles.Persistent);
            return true;
        }
        catch (CommandException)
        {
            return false;
        }
    }

    public void StartGame(string save, PlayMode mode, DifficultyName difficulty)
    {
        IsFresh = false;
        host.Programme = Programme.NewGame(host, mode, difficulty);
        host.SaveName = save;
        host.Restore(0, [], null, Scene.SpaceCenter);
        Write(SaveFiles.Persistent);
    }

    public void Exit()
    {
        host.SaveName = null;
        host.Programme = Programme.Sandbox(host);
        host.Restore(0, [], null, Scene.MainMenu);
    }

    /// <summary>Every folder's name, whether or not it holds a save.</summary>
    internal List<string> Folders() =>
        Directory.Exists(Root) ? [.. Directory.GetDirectories(Root).Select(Path.GetFileName)] : [];

    internal string PersistentPath(string save) => Path.Combine(Root!, save, SaveFiles.Persistent + Extension);

    internal CheckpointFolder CheckpointsOf(string save) => new(Path.Combine(Root!, save), Extension);

    internal string Serialize(Session? session)
    {
        var json = SavedGame.Write(host);
        json[Programme.Key] = host.Programme.Write();
        if (Rules is not null) json[RulesKey] = Rules;
        if (session is not null) json[Session.Key] = session.ToJson();
        return json.ToString();
    }

    /// <summary>An autosave, into the open save's own file.</summary>
    internal void WritePersistent(string text)
    {
        using var held = Lock();
        KeepOtherWorld();
        UserFile.WriteWhole(PersistentPath(host.SaveName!), text);
        autosaveHash = SaveFiles.HashOfText(text);
    }

    /// <param name="resumes">If the file is an autosave, its scene, craft and mission come back too.</param>
    /// <exception cref="CommandException">It cannot be read, and nothing was changed.</exception>
    internal void Open(string save, string path, bool inFlight, bool resumes)
    {
        var json = UserFile.ReadJson(path, ErrorCode.BadSave, "docs/saves.md");
        var game = SavedGame.Read(json, host.Catalogue, host.Worlds, host.Scatter);
        var programme = ReadProgramme(json);
        var session = resumes ? Session.In(json) : null;
        var hash = UserFile.Guarded(path, () => SaveFiles.Hash(path));
        // What is not resumed would be lost with the next write of this file.
        if (!resumes && hash != autosaveHash && WorldFile.TryRead(path) is { HasWorkInHand: true } world)
            world.KeepIn(CheckpointsOf(save));
        Rules = json.Object(RulesKey)?.Source ?? Rules;
        ownHashes.Add(hash);
        IsFresh = false;
        host.History?.Opening(path);

        host.SaveName = save;
        host.Programme = programme;
        var activeId = inFlight ? game.ActiveId : null;
        var sceneOutside = session?.Scene == Scene.Editor ? Scene.Editor : Scene.SpaceCenter;
        host.Restore(game.Ut, game.Vessels, activeId, activeId is null ? sceneOutside : Scene.Flight);
        session?.Resume(host);
        // A copy of a save has a campaign of its own, which knows nothing of the original's mission.
        MissionToReopen = session?.Save == save ? session.Mission : null;
    }

    /// <summary>A save of the first release has only the limits that its scenario set.</summary>
    private Programme ReadProgramme(JsonFields json) => json.Object(Programme.Key) is { } stored
        ? new Programme(host, stored)
        : Programme.Described(host, json.Object(RulesKey));
}
