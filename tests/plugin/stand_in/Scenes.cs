using System.Collections;
using UnityEngine;

public partial class HighLogic
{
    /// <summary>Each scene that has been asked for.</summary>
    public static string Route = "";

    /// <summary>Ends the loading screen, before which there are neither parts nor bodies.</summary>
    public static void FinishLoading()
    {
        var data = ConfigNode.Load(Path.Combine(KSPUtil.ApplicationRootPath, "GameData", "stand-in.cfg"));
        PartLoader.Load(data);
        FlightGlobals.fetch = new();
        FlightGlobals.Bodies = [];
        FlightGlobals.Vessels = [];
        Planetarium.fetch = new();
        GameVariables.Instance = new();
        foreach (var body in data.GetNodes("BODY")) FlightGlobals.Bodies.Add(CelestialBody.Read(body));
        GameEvents.OnVesselRecoveryRequested.Add(FlightGlobals.fetch.Recover);
        GameEvents.OnPartPurchased.Add(new Funding().OnPartPurchased);
        LoadScene(GameScenes.MAINMENU);
    }

    public static void LoadScene(GameScenes scene) =>
        Load(scene, () => scene == GameScenes.MAINMENU ? null : GamePersistence.Read("persistent"));

    /// <summary>The scene is named at once, while the old one stands for some frames more.</summary>
    public static void Load(GameScenes scene, Func<Game> game)
    {
        GameEvents.onGameSceneLoadRequested.Fire(scene);
        LoadedScene = scene;
        LoadedSceneIsGame = scene != GameScenes.MAINMENU;
        Route = $"{Route} {scene}";
        Program.Coroutines.Add(Loading(scene, game));
    }

    private static IEnumerator Loading(GameScenes scene, Func<Game> game)
    {
        for (var i = 0; i < 3; i++) yield return null;
        TearDown();
        FlightDriver.Stands = scene == GameScenes.FLIGHT;
        if (FlightDriver.Stands) FlightDriver.SetPause(false, false);
        for (var i = 0; i < 3; i++) yield return null;
        CurrentGame = game();
        CurrentGame?.Enter(scene);
        yield return null;
        GameEvents.onLevelWasLoadedGUIReady.Fire(scene);
        if (scene != GameScenes.FLIGHT) yield break;
        for (var i = 0; i < 15; i++) yield return null;
        GameEvents.onFlightReady.Fire();
        if (FlightDriver.PausesOnArrival) FlightDriver.SetPause(true, false);
        var physicsSteps = 0;
        while (physicsSteps < 10)
        {
            yield return null;
            if (Time.timeScale > 0) physicsSteps++;
        }
        FlightGlobals.ActiveVessel.packed = false;
    }

    private static void TearDown()
    {
        FlightGlobals.Vessels.ToList().ForEach(vessel => vessel.Die());
        FlightGlobals.Bodies.ForEach(body => body.inverseRotation = false);
        TimeWarp.fetch = null;
        EditorDriver.fetch = null;
        EditorLogic.fetch = null;
        Funding.Instance = null;
        ResearchAndDevelopment.Instance = null;
    }
}

public partial class FlightGlobals
{
    public void Recover(Vessel vessel)
    {
        vessel.Die();
        GamePersistence.SaveGame("persistent", HighLogic.SaveFolder, SaveMode.OVERWRITE);
        HighLogic.LoadScene(GameScenes.SPACECENTER);
    }
}

public partial class FlightDriver
{
    /// <summary>The player pauses before the vessel is off rails.</summary>
    public static bool PausesOnArrival;

    /// <summary>A flight scene stands. The pause is not known to be readable without one.</summary>
    public static bool Stands;

    private static bool isPaused;

    public static bool Pause => Stands ? isPaused : throw new NullReferenceException("There is no flight");

    public static void SetPause(bool pauseState, bool postScreenMessage)
    {
        isPaused = pauseState;
        Time.timeScale = pauseState ? 0 : 1;
    }

    public static void StartAndFocusVessel(string stateFileToLoad, int vesselToFocusIdx) =>
        StartAndFocusVessel(GamePersistence.Read(stateFileToLoad), vesselToFocusIdx);

    public static void RevertToLaunch() =>
        StartAndFocusVessel("launch", GamePersistence.Read("launch").flightState.activeVesselIdx);

    public static void RevertToPrelaunch(EditorFacility facility)
    {
        GamePersistence.SaveGame(GamePersistence.Read("prelaunch"), "persistent", HighLogic.SaveFolder, default);
        EditorDriver.StartupBehaviour = EditorDriver.StartupBehaviours.LOAD_FROM_CACHE;
        EditorDriver.StartEditor(facility);
    }

    public static void StartAndFocusVessel(Game stateToLoad, int vesselToFocusIdx)
    {
        stateToLoad.flightState.activeVesselIdx = vesselToFocusIdx;
        HighLogic.Load(GameScenes.FLIGHT, () => stateToLoad);
    }

    public static void StartWithNewLaunch(
        string fullFilePath, string missionFlagURL, string launchSiteName, VesselCrewManifest manifest)
    {
        var game = HighLogic.CurrentGame;
        GamePersistence.SaveGame(game, "prelaunch", HighLogic.SaveFolder, SaveMode.OVERWRITE);
        ShipConstruction.ShipType = EditorDriver.editorFacility;
        ShipConstruction.Cached = EditorLogic.fetch.ship;
        var vessels = game.flightState.protoVessels;
        vessels.RemoveAll(ShipConstruction.FindVesselsLandedAt(game.flightState, launchSiteName).Contains);
        var launched = Physics.IsOn
            ? SavedRecords.Launch(fullFilePath, launchSiteName, manifest)
            : ShipConstruction.Assemble(ConfigNode.Load(fullFilePath), launchSiteName, manifest);
        vessels.Add(ProtoVessel.Read(launched, game.CrewRoster));
        game.flightState.activeVesselIdx = vessels.Count - 1;
        CanRevertToPostInit = true;
        CanRevertToPrelaunch = true;
        GamePersistence.SaveGame(game, "launch", HighLogic.SaveFolder, SaveMode.OVERWRITE);
        RevertToLaunch();
    }
}
