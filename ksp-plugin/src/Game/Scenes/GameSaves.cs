using System.IO;
using KspMcp.Core.Hosting;
using KspMcp.Core.Saves;
using SaveUpgradePipeline;
using KspGame = global::Game;

namespace KspMcp.Game.Scenes;

/// <summary>Writes and opens the game's .sfs files, through the game's own calls.</summary>
internal sealed class GameSaves(SceneTracker scenes, Action<string> log, Fallbacks fallbacks) : ISaves
{
    private const string StockFlag = "Squad/Flags/default";

    public static string Folder => Path.GetFullPath(Path.Combine(KSPUtil.ApplicationRootPath, "saves"));

    public string Root => Folder;
    public string Extension => ".sfs";

    public void Write(string file) => GamePersistence.SaveGame(file, HighLogic.SaveFolder, SaveMode.OVERWRITE);

    public bool TryOpen(string save, string file, bool inFlight)
    {
        if (Read(save, file) is not { } found) return false;
        var state = found.Game.flightState;
        var hasActiveVessel = state.activeVesselIdx >= 0 && state.activeVesselIdx < state.protoVessels.Count;
        var scene = inFlight && hasActiveVessel ? Scene.Flight : Scene.SpaceCenter;
        if (save == scenes.SaveName || scenes.Current == Scene.MainMenu)
        {
            scenes.Change(scene, () => Open(found, scene));
            return true;
        }
        // It is read again at the main menu, since reading registers the save's ids with the game.
        scenes.ChangeSave(scene, () => Open(ReadAgain(save, file), scene));
        return true;
    }

    public void StartGame(string save, PlayMode mode, DifficultyName difficulty) =>
        scenes.ChangeSave(Scene.SpaceCenter, () => Create(save, ModeOf(mode), PresetOf(difficulty)));

    public void Exit() => scenes.EnterMainMenu();

    private static void Create(string save, KspGame.Modes mode, GameParameters.Preset preset)
    {
        var settings = GameParameters.GetDefaultParameters(mode, preset);
        var game = GamePersistence.CreateNewGame(
            save, mode, settings, StockFlag, GameScenes.SPACECENTER, EditorFacility.None);
        HighLogic.CurrentGame = game;
        HighLogic.SaveFolder = save;
        SkipWelcomeDialogs(game);
        // The space centre reads the persistent file, not the game that is in memory.
        GamePersistence.SaveGame(game, SaveFiles.Persistent, save, SaveMode.OVERWRITE);
        GameEvents.onGameNewStart.Fire();
        game.Start();
    }

    private static KspGame.Modes ModeOf(PlayMode mode) => mode switch
    {
        PlayMode.Career => KspGame.Modes.CAREER,
        PlayMode.Science => KspGame.Modes.SCIENCE_SANDBOX,
        _ => KspGame.Modes.SANDBOX,
    };

    private static GameParameters.Preset PresetOf(DifficultyName difficulty) =>
        (GameParameters.Preset)Enum.Parse(typeof(GameParameters.Preset), difficulty.ToString());

    // Each would cover its building, and lock the controls until it is clicked away.
    private static void SkipWelcomeDialogs(KspGame game)
    {
        const string Intro = "ScenarioNewGameIntro";
        GameScenes[] buildings = [GameScenes.SPACECENTER, GameScenes.EDITOR, GameScenes.TRACKSTATION];
        var seen = new ConfigNode();
        seen.AddValue("name", Intro);
        seen.AddValue("scene", string.Join(", ", buildings.Select(scene => (int)scene)));
        foreach (var flag in new[] { "kscComplete", "editorComplete", "tsComplete" }) seen.AddValue(flag, "True");
        game.scenarios.RemoveAll(scenario => scenario.moduleName == Intro);
        game.scenarios.Add(new ProtoScenarioModule(seen));
    }

    private static void Open(SaveFile read, Scene scene)
    {
        var game = read.Game;
        HighLogic.CurrentGame = game;
        HighLogic.SaveFolder = read.Save;
        GamePersistence.UpdateScenarioModules(game);
        GameEvents.onGameStatePostLoad.Fire(read.Node);
        if (scene == Scene.Flight)
        {
            FlightDriver.StartAndFocusVessel(game, game.flightState.activeVesselIdx);
            return;
        }
        game.startScene = GameScenes.SPACECENTER;
        // The space centre and the editor read the persistent file, not the game that is in memory.
        if (read.File != SaveFiles.Persistent)
            GamePersistence.SaveGame(game, SaveFiles.Persistent, read.Save, SaveMode.OVERWRITE);
        game.Start();
    }

    // A file that cannot be upgraded brings up a dialog, and neither callback comes until the player answers it.
    private ConfigNode? Upgrade(ConfigNode node, string save)
    {
        ConfigNode? upgraded = null;
        var hasFailed = false;
        KSPUpgradePipeline.Process(node, save, LoadContext.SFS, done => upgraded = done, (_, _) => hasFailed = true);
        if (upgraded is not null || hasFailed) return upgraded;
        if (node.GetNodes("GAME").FirstOrDefault()?.GetValue("version") != GameHost.Version) return null;
        fallbacks.Report(
            Assumption.SaveUpgrade,
            "The game does not upgrade a save at once, so one of its own version is read as it is.");
        return node;
    }

    private SaveFile ReadAgain(string save, string file) =>
        Read(save, file) ?? throw new IOException($"{file}{Extension} of the save {save} can no longer be read.");

    private SaveFile? Read(string save, string file)
    {
        var open = HighLogic.CurrentGame;
        try
        {
            if (GamePersistence.LoadSFSFile(file, save) is not { } stored) return null;
            if (Upgrade(stored, save) is not { } node) return null;
            var game = GamePersistence.LoadGameCfg(
                node, save, nullIfIncompatible: true, suppressIncompatibleMessage: true);
            return game?.flightState is null ? null : new SaveFile(save, file, node, game);
        }
        catch (Exception fault)
        {
            log($"The game cannot read {file}{Extension} of the save {save}: {fault}");
            return null;
        }
        finally
        {
            HighLogic.CurrentGame = open;
        }
    }

    private sealed record SaveFile(string Save, string File, ConfigNode Node, KspGame Game);
}
