using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Errors;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Crafts;

/// <summary>A part of a craft, in the editor or in flight. Its pose is in the craft's space, on Unity's axes.</summary>
public sealed class CraftPart(string id, PartInfo info)
{
    /// <summary>Tonnes.</summary>
    public const double KerbalMass = WireLimits.KerbalMass;

    public const int HighestStage = 999;
    public const int HighestFlowPriority = 1000;

    // A node within about 25° of the way that a port faces is at that port's face.
    private const double SameWayCosine = 0.9;

    private static readonly Dictionary<PartAction, ActionGroups> NoBindings = [];

    private List<CraftPart> children = [];

    public string Id { get; set; } = id;

    /// <summary>The game's number for it within one craft (<c>craftID</c>).</summary>
    public uint Uid { get; set; }

    /// <summary>The game's number for it across a save, if it came from a file; else 0.</summary>
    public uint PersistentId { get; set; }

    public PartInfo Info { get; } = info;
    public CraftPart? Parent { get; private set; }
    public IReadOnlyList<CraftPart> Children => children;

    /// <summary>The top of the tree that it is in.</summary>
    public CraftPart Root
    {
        get
        {
            var top = this;
            while (top.Parent is { } parent) top = parent;
            return top;
        }
    }

    /// <summary>The parent's stack node that holds it; null on a surface, and for the root.</summary>
    public string? ParentNode { get; private set; }

    /// <summary>Its own node at that joint, <see cref="PartNode.Surface"/> on a surface.</summary>
    public string? Node { get; private set; }

    public Vec3 Position { get; set; }
    public Quat Rotation { get; set; } = Quat.Identity;

    /// <summary>The highest fires first. It matters only where <see cref="IsStaged"/>.</summary>
    public int Stage { get; set; } = -1;

    /// <summary>Whether staging activates it.</summary>
    public bool IsStaged { get; set; } = info.StagedByDefault;

    public string? Variant { get; set; } = info.DefaultVariant;

    public List<Tank> Tanks { get; private set; } =
        [.. info.Tanks.Select(tank => new Tank(tank.Resource, tank.Amount, tank.Capacity))];

    /// <summary>Kerbals aboard. By default they fill the command seats.</summary>
    public int Crew { get; set; } = info.Command is null ? 0 : info.Seats;

    /// <summary>0 to 1.</summary>
    public double ThrustLimit { get; set; } = 1;

    public Tweakables Tweakables { get; set; } = Tweakables.Untouched;

    /// <summary>An index into <see cref="PartInfo.EngineModes"/>.</summary>
    public int EngineMode { get; set; }

    /// <summary>In flight: its engine has been lit, and not shut down.</summary>
    public bool EngineLit { get; set; }

    /// <summary>In flight: its leg is down, its panel or antenna is out, or its parachute has been armed.</summary>
    public bool IsDeployed { get; set; }

    /// <summary>In flight: its wheel's brake is on.</summary>
    public bool IsBraking { get; set; }

    /// <summary>In flight: its parachute is armed or open, and has not been cut.</summary>
    public bool IsArmed { get; set; }

    /// <summary>In flight: the air has torn off its antenna.</summary>
    public bool IsBroken { get; set; }
    /// <summary>In flight: the results that it holds, and the state of its instruments and its lab.</summary>
    public PartScience Science { get; set; } = PartScience.Empty;

    /// <summary>In flight: which of its converter's recipes are switched on, by their indices.</summary>
    public IReadOnlyList<int> RunningRecipes { get; set; } = [];

    /// <summary>In flight: K, of a drill's or a converter's core. Null where it is not known.</summary>
    public double? CoreTemperature { get; set; }

    /// <summary>For a launch whose crew was chosen by name: who sits here.</summary>
    public IReadOnlyList<string>? ChosenCrew { get; set; }

    /// <summary>
    /// Of a port that has docked in flight and still holds, or of a grappled part: the name that its own vessel had.
    /// </summary>
    public string? DockedAs { get; set; }

    /// <summary>In flight: the game controls the vessel from it.</summary>
    public bool IsControlPoint { get; set; }

    /// <summary>The controls' axes in its own space. A port in a hull's side turns them to face outward.</summary>
    public Quat ControlTurn { get; set; } = Quat.Identity;

    public bool Crossfeed { get; set; } = info.Crossfeed;

    /// <summary>The player's offset to its flow priority.</summary>
    public int FlowPriority { get; set; }

    /// <summary>The game itself ties every leg and wheel to the heaviest part.</summary>
    public Autostrut Autostrut { get; set; } = info.IsLandingGear ? Autostrut.ForceHeaviest : Autostrut.Grandparent;

    /// <summary>The game's rigid attachment, which stiffens its joint to its parent.</summary>
    public bool IsRigidlyAttached { get; set; }

    /// <summary>The far end of a fuel line or strut.</summary>
    public CraftPart? Target { get; set; }

    /// <summary>Shared by the parts that are copies of each other, round an axis or mirrored; 0 for none.</summary>
    public int SymmetryGroup { get; set; }

    /// <summary>Two twins that differ in this are each other's mirror images.</summary>
    public bool IsMirrored { get; set; }

    /// <summary>Tonnes beyond the catalogue's and the variant's, such as a fairing's panels.</summary>
    public double ExtraMass { get; set; }

    public double ExtraCost { get; set; }

    /// <summary>A fairing's panels, from its base up; empty for any other part, and once they are shed.</summary>
    public IReadOnlyList<CrossSection> Shell { get; set; } = [];

    /// <summary>The actions whose groups are not the usual ones.</summary>
    public IReadOnlyDictionary<PartAction, ActionGroups> Bindings { get; set; } = NoBindings;

    /// <summary>Its id and its kind, for a message.</summary>
    public string Label => $"{Id} ({Info.Name})";

    public EngineInfo? Engine => Info.EngineModes.Count > 0 ? Info.EngineModes[EngineMode] : null;

    /// <summary>Radians that its nozzles swing at full stick.</summary>
    public double GimbalSwing => (Info.Gimbal?.Range ?? 0) * Scalar.Degree * (Tweakables.GimbalPercent / 100);

    /// <summary>Its control surface, if that answers the stick about any axis.</summary>
    public ControlSurfaceInfo? SteeringSurface =>
        Info.Wing?.Control is { Steers: true } surface && Tweakables.SurfaceAxes.Length > 0 ? surface : null;

    public VariantInfo? ChosenVariant
    {
        get
        {
            // A loop, since every sum of masses asks this of every part.
            for (var i = 0; i < Info.Variants.Count; i++)
                if (Info.Variants[i].Name == Variant) return Info.Variants[i];
            return null;
        }
    }

    /// <summary>Tonnes with empty tanks, crew included.</summary>
    public double DryMass => Info.DryMass + (ChosenVariant?.ExtraMass ?? 0) + ExtraMass + Crew * KerbalMass;

    public double ResourceMass
    {
        get
        {
            var mass = 0.0;
            foreach (var tank in Tanks) mass += tank.Amount * tank.Resource.Density;
            return mass;
        }
    }

    public double Mass => DryMass + ResourceMass;

    public double Cost => Info.Cost + (ChosenVariant?.ExtraCost ?? 0) + ExtraCost
        - Tanks.Sum(tank => (tank.Capacity - tank.Amount) * tank.Resource.UnitCost);

    /// <summary>Where its mass acts, in the craft's space.</summary>
    public Vec3 MassCenter => Info.Physicsless && Parent is not null ? Parent.MassCenter : ToCraft(Info.MassOffset);

    /// <summary>Its stack nodes as its variant places them.</summary>
    public IEnumerable<PartNode> StackNodes => Info.StackNodes.Select(
        node => ChosenVariant?.StackNodes.FirstOrDefault(moved => moved.Name == node.Name) ?? node);

    public bool IsOnSurface => Node == PartNode.Surface;

    /// <summary>False for a launch clamp, unless that is the root.</summary>
    public bool LeavesThePad => Parent is null || !Info.IsLaunchClamp;

    /// <summary>The node at a docking port's face. One that is only joined in flight has no stack node there.</summary>
    public string PortNode
    {
        get
        {
            var facing = Info.Port?.Direction ?? Vec3.UnitY;
            return StackNode("top")?.Direction.Dot(facing) > SameWayCosine ? "top" : "dock";
        }
    }

    public bool IsFreePort => Info.Port is not null && NeighborAt(PortNode) is null;

    /// <summary>It is a claw that holds a part, or a part that a claw holds.</summary>
    public bool IsGrappled => NeighborAt(PartNode.Grapple) is not null;

    public bool IsFreeClaw => Info.Claw is not null && !IsGrappled;

    /// <summary>It is a port that holds something, or it is grappled.</summary>
    public bool IsCoupled => IsGrappled || (Info.Port is not null && !IsFreePort);

    public Vec3 ToCraft(Vec3 local) => Position + Rotation * local;
    public Vec3 ToLocal(Vec3 point) => Rotation.Inverse * (point - Position);
    public PartNode? StackNode(string? name) => StackNodes.FirstOrDefault(node => node.Name == name);

    /// <summary>The corners of its box, in the craft's space.</summary>
    public IEnumerable<Vec3> Corners() => Info.Bounds.Corners().Select(ToCraft);

    public IEnumerable<Nozzle> NozzlesOf(EngineInfo engine) =>
        engine.Nozzles.Where(nozzle => nozzle.Variants is null || nozzle.Variants.Contains(Variant));

    /// <summary>The part joined at one of its nodes, be that its parent or a child.</summary>
    public CraftPart? NeighborAt(string node) =>
        Node == node ? Parent : children.Find(child => child.ParentNode == node);

    public void AttachTo(CraftPart parent, string? parentNode, string node)
    {
        Detach();
        Parent = parent;
        ParentNode = parentNode;
        Node = node;
        parent.children.Add(this);
    }

    public void Detach()
    {
        Parent?.children.Remove(this);
        Parent = null;
        ParentNode = null;
        Node = null;
    }

    /// <summary>Whether it could end there. The game's own craft have struts with both ends on one part.</summary>
    public bool CanReach(CraftPart target) => target != this && (Info.IsStrut || (Info.IsFuelLine && target != Parent));

    public void LinkTo(CraftPart target)
    {
        if (!CanReach(target))
        {
            throw new CommandException(
                ErrorCode.InvalidAttachment,
                $"{Label} cannot reach to {target.Id}.",
                "Only a fuel line or a strut has a target_id, "
                    + "and a line must end on another part than it starts from.");
        }
        Target = target;
    }

    /// <summary>
    /// Itself and all that hangs on it, each parent before its children. It is a loop, since a stack may be 5,000 deep.
    /// </summary>
    public IEnumerable<CraftPart> Subtree()
    {
        var waiting = new Stack<CraftPart>([this]);
        while (waiting.Count > 0)
        {
            var part = waiting.Pop();
            yield return part;
            for (var i = part.children.Count - 1; i >= 0; i--) waiting.Push(part.children[i]);
        }
    }

    /// <summary>A copy with its own tanks, joined to nothing.</summary>
    public CraftPart LooseCopy()
    {
        var copy = (CraftPart)MemberwiseClone();
        copy.Parent = null;
        copy.ParentNode = null;
        copy.Node = null;
        copy.Target = null;
        copy.children = [];
        copy.Tanks = [.. Tanks.Select(tank => tank.Copy())];
        return copy;
    }
}
