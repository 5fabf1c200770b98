using UnityEngine;

public partial class Game
{
    public ConfigNode Saved;

    public double UniversalTime => Saved.Node("FLIGHTSTATE").Get<double>("UT");

    public static Game Read(ConfigNode node)
    {
        var roster = KerbalRoster.Read(node.Node("ROSTER"));
        var state = node.Node("FLIGHTSTATE");
        return new Game
        {
            Saved = node,
            Mode = node.Get<Modes>("Mode"),
            CrewRoster = roster,
            scenarios = [.. node.GetNodes("SCENARIO").Select(scenario => new ProtoScenarioModule(scenario))],
            Parameters = GameParameters.Read(node.Node("PARAMETERS")),
            flightState = new FlightState
            {
                activeVesselIdx = state.Get<int>("activeVessel"),
                protoVessels = [.. state.GetNodes("VESSEL").Select(vessel => ProtoVessel.Read(vessel, roster))],
            },
        };
    }

    public void Start() => HighLogic.LoadScene(startScene);

    public ConfigNode Scenario(string name) =>
        Saved.GetNodes("SCENARIO").FirstOrDefault(node => node.GetValue("name") == name);

    public Game Updated()
    {
        CareerScenarios.Save(this);
        if (EditorLogic.fetch != null) return this;
        Saved.Node("FLIGHTSTATE").Set("UT", Planetarium.Ut);
        Physics.Save();
        flightState.protoVessels = FlightGlobals.Vessels.ConvertAll(vessel => vessel.protoVessel);
        flightState.activeVesselIdx = FlightGlobals.Vessels.IndexOf(FlightGlobals.ActiveVessel);
        return this;
    }

    public void Enter(GameScenes scene)
    {
        NewGameIntro.Enter(this, scene);
        CareerScenarios.Enter(this, scene);
        // The editor has no vessels, and does not keep the clock.
        Planetarium.Ut = scene == GameScenes.EDITOR ? 0 : UniversalTime;
        if (scene == GameScenes.EDITOR)
        {
            EditorDriver.fetch = new()
            {
                vabCamera = new() { minDistance = 3, maxDistance = 35 },
                sphCamera = new() { minDistance = 3, maxDistance = 35 },
            };
            var isFromCache = EditorDriver.StartupBehaviour == EditorDriver.StartupBehaviours.LOAD_FROM_CACHE;
            EditorLogic.fetch = new() { ship = (isFromCache ? ShipConstruction.Cached : null) ?? new() { parts = [] } };
            return;
        }
        TimeWarp.fetch = new()
        {
            warpRates = [1, 5, 10, 50, 100, 1000, 10_000, 100_000],
            physicsWarpRates = [1, 2, 3, 4],
        };
        TimeWarp.CurrentRateIndex = 0;
        FlightGlobals.Vessels.AddRange(flightState.protoVessels.Select(Vessel.Of));
        if (scene == GameScenes.FLIGHT) FlightGlobals.Vessels[flightState.activeVesselIdx].MakeActive();
        Physics.EnterScene();
    }
}

public partial class ProtoScenarioModule
{
    public ConfigNode Saved;

    public ProtoScenarioModule(ConfigNode node)
    {
        Saved = node;
        Saved.Name = "SCENARIO";
        moduleName = node.GetValue("name");
    }
}

public partial class ConfigNode
{
    public void AddValue(string name, string value) => Values.Add((name, value));

    public bool SetValue(string name, string newValue, bool createIfNotFound)
    {
        var isSet = createIfNotFound || GetValue(name) is not null;
        if (isSet) Set(name, newValue);
        return isSet;
    }
}

public partial class GamePersistence
{
    public static Game Read(string file) => LoadGameCfg(LoadSFSFile(file, HighLogic.SaveFolder), "", true, true);
    public static bool UpdateScenarioModules(Game game) => false;

    public static ConfigNode LoadSFSFile(string filename, string saveFolder)
    {
        var path = PathOf(saveFolder, filename);
        return File.Exists(path) ? ConfigNode.Load(path) : null;
    }

    public static Game LoadGameCfg(
        ConfigNode node, string saveName, bool nullIfIncompatible, bool suppressIncompatibleMessage) =>
        Game.Read(node.GetNodes("GAME").Single());

    public static string SaveGame(string saveFileName, string saveFolder, SaveMode saveMode) =>
        SaveGame(HighLogic.CurrentGame.Updated(), saveFileName, saveFolder, saveMode);

    public static string SaveGame(Game game, string saveFileName, string saveFolder, SaveMode saveMode)
    {
        game.Saved.Nodes.RemoveAll(node => node.Name == "SCENARIO");
        game.Saved.Nodes.AddRange(game.scenarios.Select(scenario => scenario.Saved));
        var state = game.Saved.Node("FLIGHTSTATE");
        state.Set("activeVessel", game.flightState.activeVesselIdx);
        state.Nodes = game.flightState.protoVessels.ConvertAll(vessel => vessel.Saved);
        new ConfigNode { Nodes = [game.Saved] }.Save(PathOf(saveFolder, saveFileName));
        return saveFileName;
    }

    public static Game CreateNewGame(
        string name,
        Game.Modes mode,
        GameParameters parameters,
        string flagURL,
        GameScenes startScene,
        EditorFacility editorFacility)
    {
        var game = Game.Read(CareerScenarios.NewGame(mode, parameters));
        game.startScene = startScene;
        game.scenarios.Add(new(new ConfigNode().Set("name", NewGameIntro.Name)));
        Directory.CreateDirectory(Path.GetDirectoryName(PathOf(name, "persistent")));
        SaveGame(game, "persistent", name, SaveMode.OVERWRITE);
        return game;
    }

    public static string PathOf(string save, string file) =>
        Path.Combine(KSPUtil.ApplicationRootPath, "saves", save, $"{file}.sfs");
}

public partial class GameParameters
{
    public Preset Chosen;

    public static GameParameters GetDefaultParameters(Game.Modes mode, Preset p) => new() { Chosen = p };

    public static GameParameters Read(ConfigNode node) => new()
    {
        Difficulty = node.Node("DIFFICULTY").Fill(new DifficultyParams()),
        Career = node.Node("CAREER").Fill(new CareerParams { ScienceGainMultiplier = 1 }),
        Flight = node.Node("FLIGHT").Fill(new FlightParams { CanQuickLoad = true, CanEVA = true, CanBoard = true }),
    };
}

public static partial class KSPUpgradePipeline
{
    /// <summary>Frames that even a save of the game's own version takes.</summary>
    public static int Lag;

    public static void Process(
        ConfigNode n,
        string saveName,
        SaveUpgradePipeline.LoadContext loadContext,
        Callback<ConfigNode> onSucceed,
        Callback<UpgradeFailOption, ConfigNode> onFail) => Program.After(Lag, () => onSucceed(n));
}

public partial class ScenarioUpgradeableFacilities
{
    public static float SandboxLevel = 1;

    public static float GetFacilityLevel(SpaceCenterFacility facility)
    {
        var buildings = HighLogic.CurrentGame.Scenario("ScenarioUpgradeableFacilities");
        return buildings?.Node($"SpaceCenter/{facility}").Get<float>("lvl") ?? SandboxLevel;
    }
}

/// <summary>The stock buildings' three levels.</summary>
public partial class GameVariables
{
    public bool UnlockedFlightPlanning(float mCtrlNormLevel) => mCtrlNormLevel > 0;
    public bool UnlockedFuelTransfer(float editorNormLevel) => editorNormLevel > 0;
    public bool UnlockedActionGroupsCustom(float editorNormLevel, bool isVAB) => editorNormLevel == 1;
    public bool UnlockedEVA(float astroComplexNormLevel) => astroComplexNormLevel > 0;
    public bool UnlockedEVAFlags(float astroComplexNormLevel) => astroComplexNormLevel > 0;
    public int GetActiveCrewLimit(float astroComplexNormLevel) => At(astroComplexNormLevel, 5, 12, int.MaxValue);
    public int GetActiveContractsLimit(float mCtrlNormLevel) => At(mCtrlNormLevel, 2, 7, int.MaxValue);
    public float GetScienceCostLimit(float RnDnormLevel) => At(RnDnormLevel, 100, 500, float.MaxValue);
    public float GetRecruitHireCost(int currentActive) => (currentActive + 1) * (12_350 + 150 * (currentActive + 1));
    public int GetPartCountLimit(float editorNormLevel, bool isVAB) => At(editorNormLevel, 30, 255, int.MaxValue);
    public float GetCraftMassLimit(float editorNormLevel, bool isPad) => At(editorNormLevel, 18, 140, float.MaxValue);

    public Vector3 GetCraftSizeLimit(float editorNormLevel, bool isPad)
    {
        Program.MayBreak();
        var unlimited = new Vector3(float.MaxValue, float.MaxValue, float.MaxValue);
        return isPad
            ? At(editorNormLevel, new Vector3(15, 20, 15), new Vector3(28, 36, 28), unlimited)
            : At(editorNormLevel, new Vector3(15, 10, 15), new Vector3(35, 25, 35), unlimited);
    }

    private static T At<T>(float level, params T[] levels) => levels[(int)(level * 2)];
}
