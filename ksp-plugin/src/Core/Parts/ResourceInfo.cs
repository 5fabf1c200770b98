namespace KspMcp.Core.Parts;

/// <summary>Where a consumer may draw from. Among the tanks in reach the highest priority drains first.</summary>
public enum FlowMode
{
    /// <summary>Its own part alone.</summary>
    OwnPart,

    /// <summary>Every tank of the vessel evenly, whatever its priority.</summary>
    VesselEvenly,

    VesselByPriority,

    /// <summary>Tanks joined to it by crossfeed and fuel lines.</summary>
    Crossfeed,
}

/// <param name="Density">Tonnes a unit.</param>
public sealed record ResourceInfo(string Name, double Density, double UnitCost, FlowMode Flow)
{
    public const string ElectricCharge = "ElectricCharge";
    public const string Ablator = "Ablator";
    public const string IntakeAir = "IntakeAir";
    public const string Ore = "Ore";

    /// <summary>What a refuelling moves: it can be pumped, has mass, and is not cargo.</summary>
    public bool IsFuel => Flow != FlowMode.OwnPart && Density > 0 && Name is not (Ore or IntakeAir);

    /// <param name="mode">The name of a value of the game's ResourceFlowMode.</param>
    public static FlowMode FlowNamed(string mode) => mode switch
    {
        "ALL_VESSEL" or "ALL_VESSEL_BALANCE" => FlowMode.VesselEvenly,
        "STAGE_PRIORITY_FLOW" or "STAGE_PRIORITY_FLOW_BALANCE" => FlowMode.VesselByPriority,
        "STACK_PRIORITY_SEARCH" or "STAGE_STACK_FLOW" or "STAGE_STACK_FLOW_BALANCE" => FlowMode.Crossfeed,
        _ => FlowMode.OwnPart,
    };
}

public sealed record TankInfo(ResourceInfo Resource, double Amount, double Capacity);

/// <param name="Ratio">By units, not by mass.</param>
/// <param name="CountsForIsp">False for a jet's air, whose mass is left out of the fuel flow.</param>
public sealed record PropellantInfo(ResourceInfo Resource, double Ratio, FlowMode Flow, bool CountsForIsp = true);
