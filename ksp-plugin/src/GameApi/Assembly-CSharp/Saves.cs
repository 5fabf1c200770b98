public enum SaveMode { OVERWRITE = 0 }

public class GamePersistence
{
    public static extern string SaveGame(string saveFileName, string saveFolder, SaveMode saveMode);
    public static extern string SaveGame(Game game, string saveFileName, string saveFolder, SaveMode saveMode);
    public static extern ConfigNode LoadSFSFile(string filename, string saveFolder);
    public static extern Game LoadGameCfg(
        ConfigNode node, string saveName, bool nullIfIncompatible, bool suppressIncompatibleMessage);
    public static extern bool UpdateScenarioModules(Game game);
    public static extern Game CreateNewGame(
        string name,
        Game.Modes mode,
        GameParameters parameters,
        string flagURL,
        GameScenes startScene,
        EditorFacility editorFacility);
}

public class GameParameters
{
    public enum Preset { Easy = 0, Normal = 1, Moderate = 2, Hard = 3 }

    public class DifficultyParams
    {
        public bool EnableCommNet, BypassEntryPurchaseAfterResearch;
    }

    public class CareerParams
    {
        public float ScienceGainMultiplier;
    }

    public class FlightParams
    {
        public bool CanQuickLoad, CanEVA, CanBoard;
    }

    public abstract class CustomParameterNode;

    public DifficultyParams Difficulty;
    public extern T CustomParams<T>() where T : CustomParameterNode;
    public CareerParams Career;
    public FlightParams Flight;
    public static extern GameParameters GetDefaultParameters(Game.Modes mode, Preset p);
}

public static class KSPUpgradePipeline
{
    public enum UpgradeFailOption;

    public static extern void Process(
        ConfigNode n,
        string saveName,
        SaveUpgradePipeline.LoadContext loadContext,
        Callback<ConfigNode> onSucceed,
        Callback<UpgradeFailOption, ConfigNode> onFail);
}

namespace SaveUpgradePipeline
{
    [Flags]
    public enum LoadContext { SFS = 1 }
}
