using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Devices;

/// <summary>A pod, a probe core or a docking port, from which the player may choose to control the vessel.</summary>
public sealed class ControlPoint(CraftPart part)
    : Device(part, part.Info.Command is null ? "ModuleDockingNode" : "ModuleCommand")
{
    public override IEnumerable<Button> Buttons =>
        Part.IsControlPoint ? [] : [Button(Name, "Control from Here", Choose)];

    private string Name => Part.Info.Command is null ? "MakeReferenceTransform" : "MakeReference";

    private void Choose()
    {
        var root = Part;
        while (root.Parent is { } parent) root = parent;
        foreach (var each in root.Subtree()) each.IsControlPoint = each == Part;
        if (Part.Info is { Command: null, Port: { } port }) Part.ControlTurn = Quat.FromTo(Vec3.UnitY, port.Direction);
    }
}
