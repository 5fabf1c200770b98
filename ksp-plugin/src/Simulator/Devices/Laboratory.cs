using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>A lab's research, which turns its data into science for as long as it has scientists and charge.</summary>
public sealed class Laboratory(CraftPart part, LabInfo info) : Device(part, "ModuleScienceConverter")
{
    public override IEnumerable<Button> Buttons =>
    [
        State.IsResearching
            ? Button("StopResourceConverter", "Stop Research", () => State = State with { IsResearching = false })
            : Button("StartResourceConverter", "Start Research", () => State = State with { IsResearching = true }),
    ];

    private LabState State
    {
        get => Part.Science.Lab;
        set => Part.Science = Part.Science with { Lab = value };
    }

    public override void Step(VesselSystems vessel)
    {
        var room = info.ScienceCapacity - State.Science;
        if (vessel.Step == 0 || State is not { IsResearching: true, Data: > 0 } || room <= 0) return;
        var scientists = vessel.CrewIn(Part).Where(kerbal => kerbal.Trait == Kerbal.Scientist);
        var levels = scientists.Select(kerbal => kerbal.Level).ToList();
        if (levels.Count == 0) return;
        var used = Math.Min(info.DataUsed(State.Data, Powered(vessel), levels), room / info.SciencePerData);
        State = State with { Data = State.Data - used, Science = State.Science + used * info.SciencePerData };
    }

    /// <summary>Takes its charge, first from what the batteries had no room for.</summary>
    /// <returns>The seconds of the step for which there was enough.</returns>
    private double Powered(VesselSystems vessel)
    {
        var wanted = info.ChargeRate * vessel.Step;
        var spare = Math.Min(vessel.Surplus, wanted);
        vessel.Surplus -= spare;
        return wanted > 0 ? (spare + vessel.Charge.Draw(wanted - spare)) / info.ChargeRate : vessel.Step;
    }
}
