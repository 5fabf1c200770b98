using KspMcp.Core.Maths;

namespace KspMcp.Core.Parts;

public sealed record PartNode(string Name, Vec3 Position, Vec3 Direction, int Size)
{
    public const string Surface = "srfAttach";

    /// <summary>Both ends of the joint between a claw and the part that it holds.</summary>
    public const string Grapple = "grapple";
}

/// <param name="StackNodes">Those that this variant moves.</param>
public sealed record VariantInfo(string Name, double ExtraMass, double ExtraCost, IReadOnlyList<PartNode> StackNodes);

public readonly record struct AttachmentRules(
    bool Stacks,
    bool MountsOnSurface,
    bool AllowsStack,
    bool AllowsSurface,
    bool AllowsCollision);

public readonly record struct Box(Vec3 Center, Vec3 Size)
{
    public IEnumerable<Vec3> Corners()
    {
        // The three bits of a corner's number say at which end of x, y and z it lies.
        for (var corner = 0; corner < 8; corner++)
        {
            var ends = new Vec3((corner & 1) - 0.5, ((corner >> 1) & 1) - 0.5, (corner >> 2) - 0.5);
            yield return Center + Size.Scale(ends);
        }
    }
}

/// <summary>Each list holds the faces +x, −x, +y, −y, +z, −z. Areas are in m².</summary>
public sealed record DragCubeInfo(string Name, IReadOnlyList<double> Areas, IReadOnlyList<double> Coefficients);

/// <summary>One kind of part. Vectors are in Unity's part space: left-handed, +y towards the nose.</summary>
public sealed record PartInfo
{
    /// <summary>The game's breakingForce and breakingTorque for a part that gives none.</summary>
    public const double UsualStrength = 22;

    /// <summary>As in a .craft file, with dots for underscores.</summary>
    public required string Name { get; init; }

    public string Title { get; init; } = "";
    public string Category { get; init; } = "";
    public string Tech { get; init; } = "";

    /// <summary>Not on offer in the editor, though a craft may hold it.</summary>
    public bool Hidden { get; init; }

    /// <summary>Known only so that old craft can be read: the game no longer loads it.</summary>
    public bool Retired { get; init; }

    /// <summary>Funds with every tank full.</summary>
    public double Cost { get; init; }

    /// <summary>Tonnes with empty tanks and nobody aboard.</summary>
    public double DryMass { get; init; }

    public int Seats { get; init; }

    /// <summary>What it makes of a vessel that has no part of a higher kind.</summary>
    public VesselKind VesselKind { get; init; }

    /// <summary>m/s.</summary>
    public double CrashTolerance { get; init; }

    /// <summary>The game's figure, as is the next. What a joint bears is in proportion to it.</summary>
    public double BreakingForce { get; init; } = UsualStrength;

    public double BreakingTorque { get; init; } = UsualStrength;

    /// <summary>K at which its skin burns through.</summary>
    public double MaxTemperature { get; init; } = 2000;

    /// <summary>Its mass acts at its parent.</summary>
    public bool Physicsless { get; init; }

    /// <summary>Whether fuel passes through it, as it comes from the catalogue.</summary>
    public bool Crossfeed { get; init; } = true;

    /// <summary>No fuel passes at a node whose name contains this.</summary>
    public string? NoCrossfeedNodeKey { get; init; }

    public AttachmentRules Rules { get; init; }
    public IReadOnlyList<PartNode> StackNodes { get; init; } = [];
    public PartNode? SurfaceNode { get; init; }
    public Box Bounds { get; init; }
    public Vec3 MassOffset { get; init; }
    public Vec3 PressureOffset { get; init; }
    public Vec3 LiftOffset { get; init; }
    public IReadOnlyList<TankInfo> Tanks { get; init; } = [];
    public IReadOnlyList<VariantInfo> Variants { get; init; } = [];
    public string? DefaultVariant { get; init; }

    /// <summary>The game's class names, in the part's order.</summary>
    public IReadOnlyList<string> Modules { get; init; } = [];

    /// <summary>What <see cref="ModuleReader"/> made of those modules. Ask for one with <see cref="Module"/>.</summary>
    public IModuleRecord[] ModuleRecords { get; init; } = [];

    /// <summary>Empty for a part whose drag does not come from cubes.</summary>
    public IReadOnlyList<DragCubeInfo> DragCubes { get; init; } = [];

    public double BodyLiftMultiplier { get; init; } = 1;

    /// <summary>An engine's modes, the default first; empty for any other part.</summary>
    public IReadOnlyList<EngineInfo> EngineModes => (Module<EngineModesInfo>() ?? EngineModesInfo.None).Modes;

    // Short names for the modules that are asked for most. Another module needs none.
    public GimbalInfo? Gimbal => Module<GimbalInfo>();
    public RcsInfo? Rcs => Module<RcsInfo>();
    public CommandInfo? Command => Module<CommandInfo>();
    public WheelInfo? Wheel => Module<WheelInfo>();
    public int? SasLevel => Module<SasLevelInfo>()?.Level;
    public DecouplerInfo? Decoupler => Module<DecouplerInfo>();
    public WingInfo? Wing => Module<WingInfo>();
    public ParachuteInfo? Parachute => Module<ParachuteInfo>();
    public FairingInfo? Fairing => Module<FairingInfo>();
    public PortInfo? Port => Module<PortInfo>();
    public TransmitterInfo? Transmitter => Module<TransmitterInfo>();
    public ConverterInfo? Converter => Module<ConverterInfo>();
    public ClawInfo? Claw => Module<ClawInfo>();
    public PowerInfo Power => Module<PowerInfo>() ?? PowerInfo.None;

    public bool IsLaunchClamp => Modules.Contains("LaunchClamp");
    public bool IsFuelLine => Modules.Contains("CModuleFuelLine");
    public bool IsStrut => Modules.Contains("CModuleStrut");
    public bool IsFairing => Modules.Contains("ModuleProceduralFairing");
    public bool IsLandingGear => Modules.Contains("ModuleWheelBase");
    public bool IsKerbal => Modules.Contains("KerbalEVA");
    public bool IsDockingPort => Modules.Contains("ModuleDockingNode");

    /// <summary>A landing leg, or a wheel that retracts. Its box is that of the part deployed.</summary>
    public bool Folds => Modules.Contains("ModuleWheelDeployment");

    /// <summary>A solar panel that must be extended, and then follows the Sun. A fixed one faces its +z.</summary>
    public bool IsFoldingPanel => Power.Solar > 0 && DragCubes.Count > 1;

    /// <summary>A drill or a scanner that must be deployed before it works.</summary>
    public bool MustDeploy =>
        (Converter?.Drill is not null || Module<ScannerInfo>() is not null) && Modules.Contains("ModuleAnimationGroup");

    public bool HasCrossfeedSwitch => IsDockingPort || Modules.Contains("ModuleToggleCrossfeed");
    public bool CanBeStaged => StagedByDefault || Decoupler is not null || IsDockingPort;

    /// <summary>Whether it has a staging icon as it comes from the catalogue.</summary>
    public bool StagedByDefault =>
        EngineModes.Count > 0
        || Decoupler is { StagedByDefault: true }
        || Parachute is not null
        || IsLaunchClamp
        || IsFairing;

    /// <summary>The part's record of that kind of module; null if it has none.</summary>
    public T? Module<T>() where T : class, IModuleRecord
    {
        foreach (var record in ModuleRecords)
        {
            if (record is T wanted) return wanted;
        }
        return null;
    }
}
