using KSP.UI.Dialogs;
using KSP.UI.Screens;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Saves;
using KspMcp.Game.Editor;
using UnityEngine;

namespace KspMcp.Game.Scenes;

/// <summary>
/// Follows scene loads. The game names a scene as soon as it is asked for, long before it can be used.
/// </summary>
internal sealed class SceneTracker : IScenes
{
    // Loading a craft sooner than this after the editor comes up can crash the game.
    private const int EditorFrames = 60;

    // Physics steps after the vessel is unpacked, for its modules to start.
    private const int FlightSteps = 25;

    // Frames for any other scene's objects to start.
    private const int OtherFrames = 15;

    // Seconds. A change that has not begun by then was dropped by the game, and the old scene still stands.
    private const float Patience = 10;

    /// <summary>Seconds for which warp that was dropped just before a pause may still rewrite the time scale.</summary>
    public const float WarpLag = 2;

    // A change that has been asked for, and whose load the game has yet to begin.
    private (Scene Scene, float Since)? expected;

    // A change that waits for the main menu to come up.
    private (Scene Scene, Action Begin)? afterMenu;

    private bool loaded;
    private bool flightStarted;
    private bool settled;
    private int quietTicks;

    // Outside a flight the game has no pause to ask for, so there the clock is held by the time scale.
    private bool holdsClock;
    private float heldSince;

    public SceneTracker(Subscriptions subscriptions)
    {
        subscriptions.Add(GameEvents.onGameSceneLoadRequested, OnLoadRequested);
        subscriptions.Add(GameEvents.onLevelWasLoadedGUIReady, OnLoaded);
        subscriptions.Add(GameEvents.onFlightReady, OnFlightReady);
    }

    public Scene Current => afterMenu?.Scene ?? Next;
    public bool IsReady => settled && expected is null && afterMenu is null;
    public int LoadCount { get; private set; }
    public bool IsPaused => this.IsIn(Scene.Flight) ? FlightDriver.Pause : holdsClock;
    public string? SaveName => HasSave ? HighLogic.SaveFolder : null;
    public string? SaveFolder => HasSave ? System.IO.Path.Combine(GameSaves.Folder, HighLogic.SaveFolder) : null;
    public string? GameMode => HasSave ? HighLogic.CurrentGame.Mode.ToString() : null;
    public bool CanRevertToLaunch => this.IsIn(Scene.Flight) && FlightDriver.CanRevertToPostInit;
    public bool CanRevertToEditor => this.IsIn(Scene.Flight) && FlightDriver.CanRevertToPrelaunch;

    public bool CanLeaveFlight
    {
        get
        {
            if (!this.IsIn(Scene.Flight)) return false;
            // The game's test throws without a vessel, and a wreck may always be left.
            var vessel = FlightGlobals.ActiveVessel;
            if (vessel == null || vessel.state == Vessel.State.DEAD) return true;
            return FlightGlobals.ClearToSave(logMsg: false) == ClearToSaveStatus.CLEAR;
        }
    }

    // The scene that stands or is loading, be it only on the way to another.
    private Scene Next => expected?.Scene ?? Name(HighLogic.LoadedScene);

    private static bool HasSave => HighLogic.LoadedSceneIsGame && HighLogic.CurrentGame is not null;

    public void EnterEditor(EditorMode mode) => Change(Scene.Editor, () =>
    {
        // The editor reads the save from disk again, so whatever is unsaved would be lost.
        Save();
        EditorDriver.StartupBehaviour = EditorDriver.StartupBehaviours.START_CLEAN;
        EditorDriver.StartEditor(mode == EditorMode.SPH ? EditorFacility.SPH : EditorFacility.VAB);
    });

    public void EnterSpaceCenter() => Change(Scene.SpaceCenter, () =>
    {
        Save();
        HighLogic.LoadScene(GameScenes.SPACECENTER);
    });

    public void EnterFlight(Guid vessel) => Change(Scene.Flight, () =>
    {
        // By its place in the save, which leaves out wrecks and debris past the player's limit.
        var saved = HighLogic.CurrentGame.Updated().flightState.protoVessels;
        var index = saved.FindIndex(each => each.vesselID == vessel);
        if (index < 0)
        {
            throw new CommandException(
                ErrorCode.UnknownVessel, "The game does not keep that vessel in its save.", "Choose another vessel.");
        }
        Save();
        FlightDriver.StartAndFocusVessel(SaveFiles.Persistent, index);
    });

    public void SetPaused(bool paused)
    {
        if (holdsClock || (paused && Current != Scene.Flight))
        {
            holdsClock = paused;
            heldSince = Time.realtimeSinceStartup;
            Time.timeScale = paused ? 0 : 1;
            return;
        }
        // The player's menu would stay up, with its input lock, over a running game.
        if (!paused && PauseMenu.exists && PauseMenu.isOpen) PauseMenu.Close();
        FlightDriver.SetPause(paused);
    }

    public void RevertToLaunch() => Change(Scene.Flight, FlightDriver.RevertToLaunch);

    public void RevertToEditor() => Change(Scene.Editor, () =>
    {
        var cameFromSph = ShipConstruction.ShipType == EditorFacility.SPH;
        FlightDriver.RevertToPrelaunch(cameFromSph ? EditorFacility.SPH : EditorFacility.VAB);
    });

    /// <summary>
    /// Makes a call after which the game loads <paramref name="scene"/>, at once or some frames later.
    /// </summary>
    public void Change(Scene scene, Action begin)
    {
        CloseDialogs();
        var loadsBefore = LoadCount;
        var wasFlightPaused = IsPaused && !holdsClock;
        var inputLocks = InputLockManager.lockStack.Keys.ToList();
        begin();
        // Whatever set each goes with the old scene, and could never lift it.
        inputLocks.ForEach(InputLockManager.RemoveControlLock);
        if (LoadCount == loadsBefore) expected = (scene, Time.realtimeSinceStartup);
        // Only a flight's loading is known to end a pause, and no other scene could be resumed.
        if (wasFlightPaused) SetPaused(false);
    }

    public void EnterMainMenu() => Change(Scene.MainMenu, () => HighLogic.LoadScene(GameScenes.MAINMENU));

    /// <summary>
    /// As <see cref="Change"/>, by way of the main menu, where the game and its mods let go of the open save.
    /// </summary>
    public void ChangeSave(Scene scene, Action begin)
    {
        if (Next != Scene.MainMenu) EnterMainMenu();
        afterMenu = (scene, begin);
    }

    public void Frame()
    {
        if (Time.realtimeSinceStartup - expected?.Since > Patience) expected = null;
        if (loaded && !settled) CountFrame();
        if (!settled || expected is not null || afterMenu is not var (scene, begin)) return;
        afterMenu = null;
        if (Next == Scene.MainMenu) Change(scene, begin);
    }

    public void PhysicsStep()
    {
        // A held clock has no physics steps. Any later than the warp's lag are the player's doing.
        holdsClock &= Time.realtimeSinceStartup < heldSince + WarpLag;
        if (holdsClock) Time.timeScale = 0;
        if (settled || !flightStarted || Next != Scene.Flight) return;
        // Once it has been unpacked, neither warp nor its destruction may hold the scene back.
        var vessel = FlightGlobals.ActiveVessel;
        Settle(quietTicks > 0 || vessel == null || !vessel.packed, FlightSteps);
    }

    private static void Save() =>
        GamePersistence.SaveGame(SaveFiles.Persistent, HighLogic.SaveFolder, SaveMode.OVERWRITE);

    private void CountFrame()
    {
        if (Next == Scene.Editor) Settle(EditorFloor.IsSteady, EditorFrames);
        else if (Next != Scene.Flight) Settle(Next != Scene.Loading, OtherFrames);
        // A pause stops the physics steps, and a scene that is not ready could not be resumed.
        else if (flightStarted && FlightDriver.Pause) Settle(steady: true, FlightSteps);
    }

    private void Settle(bool steady, int ticksNeeded)
    {
        quietTicks = steady ? quietTicks + 1 : 0;
        settled = quietTicks >= ticksNeeded;
    }

    private void OnLoadRequested(GameScenes scene)
    {
        if (holdsClock) SetPaused(false);
        LoadCount++;
        expected = null;
        loaded = false;
        flightStarted = false;
        settled = false;
        quietTicks = 0;
    }

    private void OnLoaded(GameScenes scene) => loaded |= scene == HighLogic.LoadedScene;
    private void OnFlightReady() => flightStarted = true;

    // Each waits for a click, and would keep its input lock into the next scene.
    private static void CloseDialogs()
    {
        if (FlightResultsDialog.isDisplaying) FlightResultsDialog.Close();
        var recovery = UnityEngine.Object.FindObjectOfType<MissionRecoveryDialog>();
        if (recovery != null) UnityEngine.Object.Destroy(recovery.gameObject);
    }

    private static Scene Name(GameScenes scene) => scene switch
    {
        GameScenes.MAINMENU or GameScenes.SETTINGS or GameScenes.CREDITS => Scene.MainMenu,
        GameScenes.MISSIONBUILDER => Scene.MainMenu,
        GameScenes.SPACECENTER => Scene.SpaceCenter,
        GameScenes.EDITOR => Scene.Editor,
        GameScenes.FLIGHT => Scene.Flight,
        GameScenes.TRACKSTATION => Scene.TrackStation,
        _ => Scene.Loading,
    };
}
