using System.Reflection;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator;
using KspMcp.Simulator.Stock;
using UnityEngine;
using StockKind = KspMcp.Core.Parts.PartInfo;

/// <summary>The simulator's stock parts as the game's prefabs, with their modules and their models.</summary>
public static class StockParts
{
    public static void Load()
    {
        var resources = StockData.Catalogue.Resources.Select((resource, id) => new PartResourceDefinition
        {
            name = resource.Name,
            id = id,
            density = (float)resource.Density,
            unitCost = (float)resource.UnitCost,
            resourceFlowMode = FlowOf(resource.Flow),
        });
        PartResourceLibrary.Instance.resourceDefinitions.All = [.. resources];
        PartLoader.LoadedPartsList.Clear();
        var offered = StockData.Catalogue.Parts.Where(kind => !kind.Retired)
            .Concat([KspMcp.Simulator.Eva.EvaParts.Kerbal, KspMcp.Simulator.Eva.EvaParts.Flag])
            .ToDictionary(kind => kind.Name);
        foreach (var (name, modules) in PartReader.ReadModules())
        {
            if (offered.TryGetValue(name, out var kind)) PartLoader.LoadedPartsList.Add(Offer(kind, modules));
        }
    }

    private static AvailablePart Offer(StockKind kind, IReadOnlyList<IModuleFields> modules)
    {
        var available = new AvailablePart
        {
            name = kind.Name,
            title = kind.Title,
            TechRequired = "start",
            TechHidden = kind.Hidden,
            cost = (float)kind.Cost,
            Config = new ConfigNode(),
        };
        available.MakeStock = () => Make(available, kind, modules);
        available.partPrefab = available.Instantiate();
        return available;
    }

    private static Part Make(AvailablePart available, StockKind kind, IReadOnlyList<IModuleFields> modules)
    {
        var part = kind.IsStrut || kind.IsFuelLine ? new CompoundPart() : new Part();
        part.partInfo = available;
        part.vesselType = (VesselType)Enum.Parse(typeof(VesselType), kind.VesselKind.ToString().Replace("Kerbal", "EVA")
            .Replace("Deployed", "DeployedGroundPart"));
        part.mass = (float)kind.DryMass;
        part.CrewCapacity = kind.Seats;
        part.crashTolerance = (float)kind.CrashTolerance;
        part.breakingForce = (float)kind.BreakingForce;
        part.breakingTorque = (float)kind.BreakingTorque;
        part.maxTemp = kind.MaxTemperature;
        part.skinMaxTemp = kind.MaxTemperature;
        part.PhysicsSignificance = kind.Physicsless ? 1 : 0;
        part.fuelCrossFeed = kind.Crossfeed;
        part.bodyLiftMultiplier = (float)kind.BodyLiftMultiplier;
        part.CoMOffset = kind.MassOffset.AsUnity();
        part.CoPOffset = kind.PressureOffset.AsUnity();
        part.CoLOffset = kind.LiftOffset.AsUnity();
        part.attachRules = RulesOf(kind.Rules);
        part.attachNodes = [.. kind.StackNodes.Select(NodeOf)];
        part.srfAttachNode = kind.SurfaceNode is { } surface ? NodeOf(surface) : null;
        part.Resources = new() { All = [.. kind.Tanks.Select(TankOf)] };
        part.DragCubes = new() { Cubes = [.. kind.DragCubes.Select(cube => CubeOf(cube, kind.Bounds))] };
        var bounds = new Bounds { center = kind.Bounds.Center.AsUnity(), size = kind.Bounds.Size.AsUnity() };
        part.Meshes = [new MeshFilter { sharedMesh = new Mesh { bounds = bounds } }];
        part.Model = [];
        part.Modules = new();
        for (var i = 0; i < modules.Count; i++) Fill(Add(part, kind.Modules[i]), modules[i]);
        if (kind.Variants.Count > 0) AddVariants(part, kind);
        return part;
    }

    private static PartModule Add(Part part, string name)
    {
        var type = Type.GetType(name) ?? Type.GetType($"ModuleWheels.{name}") ?? typeof(PartModule);
        var module = (PartModule)Activator.CreateInstance(type);
        module.moduleName = name;
        module.part = part;
        module.isEnabled = true;
        module.moduleIsEnabled = true;
        part.Modules.All.Add(module);
        return module;
    }

    private static void Fill(PartModule module, IModuleFields figures)
    {
        foreach (var field in module.GetType().GetFields().Where(field => field.DeclaringType != typeof(PartModule)))
        {
            if (ValueOf(field, figures, module.part) is { } value) field.SetValue(module, value);
        }
        module.resHandler.inputResources = [.. figures.Items(ModuleFields.Inputs).Select(RateOf)];
        module.resHandler.outputResources = [.. figures.Items(ModuleFields.Outputs).Select(RateOf)];
        switch (module)
        {
            case ModuleEngines engine:
                Rate(engine);
                break;
            case BaseConverter converter:
                converter.inputList = MiningMirror.RatiosOf(figures.Items("inputList"));
                converter.outputList = MiningMirror.RatiosOf(figures.Items("outputList"));
                break;
            case ModuleGimbal gimbal:
                gimbal.gimbalLimiter = 100;
                break;
            case ModuleRCS rcs:
                rcs.thrustPercentage = 100;
                rcs.enablePitch = rcs.enableYaw = rcs.enableRoll = true;
                break;
        }
    }

    // The game works the fuel flow out while it loads.
    private static void Rate(ModuleEngines engine)
    {
        engine.g = (float)Scalar.StandardGravity;
        engine.multFlow = 1;
        engine.multIsp = 1;
        engine.thrustPercentage = 100;
        var exhaustSpeed = engine.atmosphereCurve.Evaluate(0) * engine.g;
        engine.minFuelFlow = engine.minThrust / exhaustSpeed;
        engine.maxFuelFlow = engine.maxThrust / exhaustSpeed;
    }

    private static object ValueOf(FieldInfo field, IModuleFields figures, Part part)
    {
        var name = field.Name;
        var type = Nullable.GetUnderlyingType(field.FieldType) ?? field.FieldType;
        if (type == typeof(float)) return (float?)figures.Number(name);
        if (type == typeof(int)) return (int?)figures.Number(name);
        if (type == typeof(bool)) return figures.Flag(name);
        if (type == typeof(string)) return AddTransforms(part, figures.Transforms(name)) ?? figures.Text(name);
        if (type == typeof(Vector3)) return (Vector3?)figures.Vector(name)?.AsUnity();
        if (type == typeof(FloatCurve))
            return figures.Curve(name) is { } curve ? new FloatCurve { Keys = curve } : null;
        if (type == typeof(List<Propellant>)) return figures.Propellants().Select(PropellantOf).ToList();
        return type.IsEnum && figures.Text(name) is { } choice ? Enum.Parse(type, choice) : null;
    }

    /// <returns>The name that they bear in the model; null if there are none.</returns>
    private static string AddTransforms(Part part, IReadOnlyList<ModelTransform> points)
    {
        if (points.Count == 0) return null;
        var name = $"point {part.Model.Count}";
        foreach (var point in points)
        {
            // A variant switches off the branches that do not name it.
            var branch = new Transform { name = point.Variants is null ? "" : $"|{string.Join("|", point.Variants)}|" };
            var piece = new Transform { name = name };
            piece.Hang(branch, point.Position.AsUnity(), RotationOf(point));
            part.Model.Add(piece);
        }
        return name;
    }

    // The data holds only the axes that matter.
    private static Quaternion RotationOf(ModelTransform point)
    {
        if (point.Up.Length > 0 && point.Forward.Length > 0)
            return Quaternion.Look(point.Forward.AsUnity(), point.Up.AsUnity());
        if (point.Up.Length > 0) return Quat.FromTo(Vec3.UnitY, point.Up).AsUnity();
        return (point.Forward.Length > 0 ? Quat.FromTo(Vec3.UnitZ, point.Forward) : Quat.Identity).AsUnity();
    }

    private static void AddVariants(Part part, StockKind kind)
    {
        var branches = part.Model.Select(piece => piece.parent.name).Where(name => name != "").Distinct().ToList();
        part.variants = (ModulePartVariants)Add(part, nameof(ModulePartVariants));
        part.variants.useVariantMass = true;
        part.variants.variantList = [.. kind.Variants.Select(variant => new PartVariant
        {
            Name = variant.Name,
            Mass = (float)variant.ExtraMass,
            Cost = (float)variant.ExtraCost,
            AttachNodes = [.. variant.StackNodes.Select(NodeOf)],
            InfoGameObjects = branches.ConvertAll(
                branch => new PartGameObjectInfo { Name = branch, Status = branch.Contains($"|{variant.Name}|") }),
        })];
        part.baseVariant = part.variants.variantList.Find(variant => variant.Name == kind.DefaultVariant);
    }

    private static ResourceFlowMode FlowOf(FlowMode flow) => flow switch
    {
        FlowMode.VesselEvenly => ResourceFlowMode.ALL_VESSEL,
        FlowMode.VesselByPriority => ResourceFlowMode.STAGE_PRIORITY_FLOW,
        FlowMode.Crossfeed => ResourceFlowMode.STACK_PRIORITY_SEARCH,
        _ => ResourceFlowMode.NO_FLOW,
    };

    private static AttachRules RulesOf(AttachmentRules rules) => new()
    {
        stack = rules.Stacks,
        srfAttach = rules.MountsOnSurface,
        allowStack = rules.AllowsStack,
        allowSrfAttach = rules.AllowsSurface,
        allowCollision = rules.AllowsCollision,
    };

    private static AttachNode NodeOf(PartNode node) => new()
    {
        id = node.Name,
        position = node.Position.AsUnity(),
        orientation = node.Direction.AsUnity(),
        size = node.Size,
    };

    private static PartResource TankOf(TankInfo tank) =>
        new() { resourceName = tank.Resource.Name, amount = tank.Amount, maxAmount = tank.Capacity, flowState = true };

    private static DragCube CubeOf(DragCubeInfo cube, Box bounds) => new()
    {
        Name = cube.Name,
        Area = [.. cube.Areas.Select(area => (float)area)],
        Drag = [.. cube.Coefficients.Select(coefficient => (float)coefficient)],
        Center = bounds.Center.AsUnity(),
        Size = bounds.Size.AsUnity(),
    };

    private static ModuleResource RateOf(IFields resource) =>
        new() { name = resource.Text("name"), rate = resource.Number("rate") ?? 0 };

    private static Propellant PropellantOf(PropellantInfo propellant) => new()
    {
        name = propellant.Resource.Name,
        ratio = (float)propellant.Ratio,
        ignoreForIsp = !propellant.CountsForIsp,
        Flow = FlowOf(propellant.Flow),
    };
}
