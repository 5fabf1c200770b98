using System.Reflection;
using KSPAchievements;
using Upgradeables;

/// <summary>A career's scenario modules, which each scene makes afresh from the save.</summary>
public static class CareerScenarios
{
    public static ConfigNode NewGame(Game.Modes mode, GameParameters parameters)
    {
        var game = new ConfigNode { Name = "GAME" }.Set("Mode", mode);
        var isHard = parameters.Chosen == GameParameters.Preset.Hard;
        game.Node("PARAMETERS").Node("DIFFICULTY").Set("BypassEntryPurchaseAfterResearch", !isHard);
        game.Node("PARAMETERS").Node("FLIGHT").Set("CanQuickLoad", !isHard);
        if (mode != Game.Modes.SANDBOX) game.Add("SCENARIO").Set("name", "ResearchAndDevelopment");
        var funds = isHard ? 10_000 : 25_000;
        if (mode == Game.Modes.CAREER) game.Add("SCENARIO").Set("name", "Funding").Set("funds", funds);
        return game;
    }

    public static void Enter(Game game, GameScenes scene)
    {
        Funding.Instance =
            game.Scenario("Funding") is { } funding ? new() { Funds = funding.Get<double>("funds") } : null;
        Reputation.Instance =
            game.Scenario("Reputation") is { } standing ? new() { reputation = standing.Get<float>("rep") } : null;
        ResearchAndDevelopment.Instance =
            game.Scenario("ResearchAndDevelopment") is { } research ? ResearchAndDevelopment.Read(research) : null;
        ProgressTracking.Instance = ProgressTracking.Read(game.Scenario("ProgressTracking") ?? new ConfigNode());
        Contracts.ContractSystem.Enter(game);
        ScenarioUpgradeableFacilities.Enter(game, hasBuildings: scene == GameScenes.SPACECENTER);
    }

    public static void Save(Game game)
    {
        if (Funding.Instance != null) game.Scenario("Funding")?.Set("funds", Funding.Instance.Funds);
        if (game.Scenario("ResearchAndDevelopment") is { } research) ResearchAndDevelopment.Instance?.Save(research);
    }
}

public partial class Funding
{
    public void AddFunds(double value, TransactionReasons reason) => Funds += value;

    public void OnPartPurchased(AvailablePart part) => Funding.Instance.Funds -= part.entryCost;
}

public partial class ResearchAndDevelopment
{
    private const string FirstNode = "start";

    private readonly List<ProtoTechNode> researched = [];

    public static ResearchAndDevelopment Read(ConfigNode node)
    {
        var read = new ResearchAndDevelopment { Science = node.Get<float>("sci") };
        read.researched.AddRange(node.GetNodes("Tech").Select(tech => new ProtoTechNode
        {
            techID = tech.GetValue("id"),
            partsPurchased = [.. tech.All("part").Select(PartLoader.getPartInfoByName).OfType<AvailablePart>()],
        }));
        return read;
    }

    public static bool PartTechAvailable(AvailablePart ap) =>
        GetTechnologyState(ap.TechRequired) == RDTech.State.Available;

    public static bool PartModelPurchased(AvailablePart ap) =>
        ap.TechRequired == FirstNode || Instance.GetTechState(ap.TechRequired)?.partsPurchased.Contains(ap) == true;

    public static RDTech.State GetTechnologyState(string techID) =>
        techID != FirstNode && Instance.GetTechState(techID) is null
            ? RDTech.State.Unavailable
            : RDTech.State.Available;

    public static string GetTechnologyTitle(string techID) => $"The {techID} node";
    public ProtoTechNode GetTechState(string techID) => researched.Find(tech => tech.techID == techID);
    public void AddScience(float value, TransactionReasons reason) => Science += value;

    /// <summary>The unkind case: it charges nothing, and hands over no parts.</summary>
    public void UnlockProtoTechNode(ProtoTechNode node) =>
        researched.Add(new ProtoTechNode { techID = node.techID, partsPurchased = [] });

    public void Save(ConfigNode node)
    {
        node.Set("sci", Science).Nodes.RemoveAll(each => each.Name == "Tech");
        foreach (var tech in researched)
        {
            var saved = node.Add("Tech").Set("id", tech.techID);
            foreach (var part in tech.partsPurchased) saved.AddValue("part", part.name);
        }
    }
}

public partial class AssetBase
{
    public static KSP.UI.Screens.RDTechTree RnDTechTree { get; } = new();
}

public partial class ProgressTracking
{
    /// <summary>A node is complete if the save has a block of its field's name.</summary>
    public static ProgressTracking Read(ConfigNode node)
    {
        var progress = Fill(new ProgressTracking(), node);
        var bodies = FlightGlobals.Bodies.Select(body => new CelestialBodySubtree { Body = body });
        progress.celestialBodyNodes = [.. bodies.Select(each => Fill(each, node.Node(each.Body.bodyName)))];
        progress.celestialBodyHome = progress.celestialBodyNodes.First(each => each.Body.bodyName == "Kerbin");
        return progress;
    }

    private static T Fill<T>(T owner, ConfigNode node)
    {
        foreach (var field in typeof(T).GetFields(BindingFlags.Public | BindingFlags.Instance))
        {
            if (node.GetNodes(field.Name).Length == 0) continue;
            var done = (ProgressNode)Activator.CreateInstance(field.FieldType);
            done.IsComplete = true;
            field.SetValue(owner, done);
        }
        return owner;
    }
}

public partial class ScenarioUpgradeableFacilities
{
    public static void Enter(Game game, bool hasBuildings)
    {
        var saved = game.Scenario("ScenarioUpgradeableFacilities")?.Nodes ?? [];
        protoUpgradeables = saved.ToDictionary(
            node => node.Name,
            node => new ProtoUpgradeable { facilityRefs = hasBuildings ? [new() { Saved = node }] : [] });
    }
}

namespace KSP.UI.Screens
{
    public partial class RDTechTree
    {
        private ProtoRDNode[] nodes;

        /// <summary>A chain, with an empty node at its end.</summary>
        public void ReLoad()
        {
            nodes = [Node("start", 0), Node("later", 10), Node("empty", 20)];
            for (var i = 1; i < nodes.Length; i++)
            {
                nodes[i].parents.Add(nodes[i - 1]);
                nodes[i - 1].children.Add(nodes[i]);
            }
        }

        public ProtoRDNode[] GetTreeNodes() => nodes;

        private static ProtoRDNode Node(string id, int cost) =>
            new() { tech = new() { techID = id, scienceCost = cost }, parents = [], children = [] };
    }
}

namespace Upgradeables
{
    public partial class UpgradeableObject
    {
        public ConfigNode Saved;

        public int FacilityLevel => (int)(Saved.Get<float>("lvl") * 2);
        public void SetLevel(int lvl) => Saved.Set("lvl", lvl / 2f);
    }

    public partial class UpgradeableFacility
    {
        public float GetUpgradeCost() => FacilityLevel == 0 ? 75_000 : 282_000;
    }
}
