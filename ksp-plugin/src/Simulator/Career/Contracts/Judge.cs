using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>Says whether a condition holds now. What is asked of a vessel is asked of the one that is flown.</summary>
internal sealed class Judge(SimHost host, Programme programme)
{
    /// <summary>For a feat that has been done already.</summary>
    public bool IsReached(ConditionRow condition) =>
        condition is { Kind: ConditionKind.Feat, Feat: { } feat, Body: { } body }
        && programme.Milestones.Reached.Contains(new Milestone(feat, body));

    public bool HasLostAKerbal(Contract contract) => contract.Row.Conditions.Any(condition =>
        condition is { Kind: ConditionKind.Tour or ConditionKind.BringHome, State: ConditionState.Unmet }
        && programme.Astronauts.StatusOf(condition.Name ?? "") is CrewStatus.Dead or CrewStatus.Missing);

    public bool IsMet(Contract contract, ConditionRow condition, SimVessel? vessel)
    {
        var wasMet = condition.State == ConditionState.Met;
        return condition.Kind switch
        {
            ConditionKind.Feat => IsReached(condition),
            ConditionKind.Visit => wasMet || (vessel is not null && HasVisited(condition, vessel)),
            ConditionKind.PickUp => wasMet || (vessel is not null && HasPickedUp(condition, vessel)),
            ConditionKind.Haul =>
                vessel is not null && HasPart(condition, vessel) && AreOthersMet(contract.Row, condition),
            ConditionKind.Stability => IsSteady(contract, condition, vessel),
            ConditionKind.Place or ConditionKind.Orbit or ConditionKind.OverLongitude or ConditionKind.Altitude
                or ConditionKind.Speed => vessel is not null && Course.Meets(condition, vessel),
            ConditionKind.Equipment => vessel is not null && IsEquipped(contract, condition, vessel),
            ConditionKind.Part or ConditionKind.Seats or ConditionKind.Resource or ConditionKind.Crew
                or ConditionKind.Vessel => vessel is not null && Holds(condition, vessel),
            _ => wasMet,
        };
    }

    public static bool AreOthersMet(ContractRow contract, ConditionRow condition) =>
        contract.Conditions.All(each => ReferenceEquals(each, condition) || each.State == ConditionState.Met);

    private static IEnumerable<PartInfo> PartsOf(SimVessel vessel) =>
        vessel.Dynamics.Frame.Parts.Select(part => part.Info);

    private static bool HasPart(ConditionRow condition, SimVessel vessel) => PartsOf(vessel)
        .Any(part => condition.Parts.Contains(part.Name) || part.Modules.Intersect(condition.Modules).Any());

    private static bool Holds(ConditionRow condition, SimVessel vessel) => condition.Kind switch
    {
        ConditionKind.Part => HasPart(condition, vessel),
        ConditionKind.Seats => PartsOf(vessel).Sum(part => part.Seats) >= condition.Min,
        ConditionKind.Resource =>
            vessel.Resources().Any(each => each.Name == condition.Name && each.Amount >= condition.Min),
        ConditionKind.Crew => vessel.Crew.Count(kerbal => kerbal.Trait == condition.Name) >= condition.Min,
        _ => vessel.Id == condition.Name,
    };

    private static bool Provides(PartInfo part, string system) => system switch
    {
        // The aerial that every pod and probe core has does not count.
        "Antenna" => part.Modules.Contains("ModuleDataTransmitter") && part.Command is null,
        "Generator" => part.Power.Solar + part.Power.Constant > 0 && !part.IsLaunchClamp,
        "Dock" => part.IsDockingPort,
        "Wheel" => part.Modules.Contains("ModuleWheelMotor"),
        _ => false,
    };

    private bool IsEquipped(Contract contract, ConditionRow condition, SimVessel vessel)
    {
        var isOld = contract.OldLaunches.Contains(programme.Logbook.Of(vessel).Launch);
        var hasCrewAsked = condition.Crewed is not { } crewed || crewed == vessel.Crew.Count > 0;
        var hasSystems = condition.Systems.All(system => PartsOf(vessel).Any(part => Provides(part, system)));
        return hasSystems && hasCrewAsked && !(condition.IsNew && isOld);
    }

    /// <summary>With no name, it is the vessel that must have been there.</summary>
    private bool HasVisited(ConditionRow visit, SimVessel vessel)
    {
        var visitor = vessel.Crew.FirstOrDefault(kerbal => kerbal.Name == visit.Name);
        if (visit.Name is not null && visitor is null) return false;
        var log = visitor is null ? programme.Logbook.Of(vessel) : programme.Logbook.Of(visitor);
        return visit is { Feat: { } feat, Body: { } body } && log.Has(feat, body);
    }

    private static bool HasPickedUp(ConditionRow condition, SimVessel vessel) =>
        vessel.Crew.Any(kerbal => kerbal.Name == condition.Name && kerbal.Type == KerbalType.Crew);

    private bool IsSteady(Contract contract, ConditionRow condition, SimVessel? vessel)
    {
        var isCoasting = vessel is not null && vessel.Dynamics.Systems.Throttle <= 0;
        var isSteady = isCoasting && AreOthersMet(contract.Row, condition);
        contract.SteadySince = isSteady ? contract.SteadySince ?? host.Ut : null;
        return host.Ut - contract.SteadySince >= condition.Min;
    }
}
