using KSP.UI.Screens;
using KspMcp.Core.Hosting;

namespace KspMcp.Game.Career;

/// <summary>The tech tree and the entry costs of parts. The research centre need not be open.</summary>
internal static class GameResearch
{
    private static bool HasEntryCosts =>
        Funding.Instance != null && !HighLogic.CurrentGame.Parameters.Difficulty.BypassEntryPurchaseAfterResearch;

    public static List<TechNode> Nodes()
    {
        if (ResearchAndDevelopment.Instance == null) return [];
        var stocked = new HashSet<string>(PartLoader.LoadedPartsList.Select(part => part.TechRequired));
        // The game hides a node that has no parts and leads nowhere.
        var shown = Tree().Where(node => node.children.Count > 0 || stocked.Contains(node.tech.techID));
        return [.. shown.Select(Describe)];
    }

    public static void Research(string id)
    {
        var tech = Tree().First(node => node.tech.techID == id).tech;
        ResearchAndDevelopment.Instance.AddScience(-tech.scienceCost, TransactionReasons.RnDTechResearch);
        ResearchAndDevelopment.Instance.UnlockProtoTechNode(tech);
        if (HasEntryCosts) return;
        // The research centre's window hands these over with the node. The call may not.
        var parts = PartLoader.LoadedPartsList.Where(part => part.TechRequired == id);
        var purchased = ResearchAndDevelopment.Instance.GetTechState(id).partsPurchased;
        purchased.AddRange([.. parts.Except(purchased)]);
    }

    public static double EntryCost(AvailablePart part) =>
        HasEntryCosts && !ResearchAndDevelopment.PartModelPurchased(part) ? part.entryCost : 0;

    public static void Buy(AvailablePart part)
    {
        ResearchAndDevelopment.Instance.GetTechState(part.TechRequired).partsPurchased.Add(part);
        // The event is what charges.
        if (HasEntryCosts) GameEvents.OnPartPurchased.Fire(part);
        if (EditorPartList.Instance != null) EditorPartList.Instance.Refresh();
    }

    private static ProtoRDNode[] Tree()
    {
        AssetBase.RnDTechTree.ReLoad();
        return AssetBase.RnDTechTree.GetTreeNodes();
    }

    private static TechNode Describe(ProtoRDNode node) => new(
        node.tech.techID,
        DisplayText.Of(ResearchAndDevelopment.GetTechnologyTitle(node.tech.techID)),
        node.tech.scienceCost,
        node.parents.ConvertAll(parent => parent.tech.techID),
        NeedsAllParents: !node.AnyParentToUnlock,
        IsResearched: ResearchAndDevelopment.GetTechnologyState(node.tech.techID) == RDTech.State.Available);
}
