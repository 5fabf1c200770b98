namespace KspMcp.Core.Parts;

/// <summary>A store of results, such as a pod's.</summary>
/// <param name="CollectsInside">It can take results from the vessel's other parts, with nobody going outside.</param>
/// <param name="TakesRepeats">Otherwise it holds one result of each subject.</param>
/// <param name="Reach">Metres from which a kerbal outside can use it.</param>
public sealed record ScienceContainerInfo(bool CollectsInside, bool TakesRepeats, double Reach) : IModuleRecord
{
    public static ScienceContainerInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleScienceContainer") is not { } container) return null;
        return new ScienceContainerInfo(
            container.IsOn("canTransferInVessel"),
            container.IsOn("allowRepeatedSubjects"),
            container.Number("storageRange") ?? 1);
    }
}
