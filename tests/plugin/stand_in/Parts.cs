using UnityEngine;

public partial class PartLoader
{
    public static List<AvailablePart> LoadedPartsList { get; } = [];

    public static AvailablePart getPartInfoByName(string name) => LoadedPartsList.Find(part => part.name == name);

    public static void Load(ConfigNode data)
    {
        var resources = data.GetNodes("RESOURCE_DEFINITION").Select(ReadResource);
        PartResourceLibrary.Instance = new() { resourceDefinitions = new() { All = [.. resources] } };
        LoadedPartsList.AddRange(data.GetNodes("PART").Select(node => node.Fill(new AvailablePart { Config = node })));
        LoadedPartsList.ForEach(available => available.partPrefab = available.Instantiate());
        LoadedPartsList.ForEach(available => available.entryCost = available.Config.Get<int>("entryCost"));
    }

    private static PartResourceDefinition ReadResource(ConfigNode node, int id) => new()
    {
        name = node.GetValue("name"),
        id = id,
        density = node.Get<float>("density"),
        resourceFlowMode = ResourceFlowMode.STACK_PRIORITY_SEARCH,
    };
}

public partial class AvailablePart
{
    public ConfigNode Config;

    /// <summary>Null for a part that its config makes.</summary>
    public Func<Part> MakeStock;

    public Part Instantiate() => MakeStock?.Invoke() ?? FromConfig();

    private Part FromConfig()
    {
        var part = Config.Fill(new Part
        {
            partInfo = this,
            attachRules = new() { stack = true, allowStack = true },
            attachNodes = [.. Config.GetNodes("NODE").Select(node => node.Fill(new AttachNode()))],
            DragCubes = new() { Cubes = [] },
            Resources = new() { All = [.. Config.GetNodes("RESOURCE").Select(ReadTank)] },
            maxTemp = 2000,
            skinMaxTemp = -1,
            temperature = 300,
            skinTemperature = 300,
        });
        part.Modules = new() { All = [.. Config.GetNodes("MODULE").Select(node => ReadModule(node, part))] };
        part.hasStagingIcon = part.Engines.Any();
        return part;
    }

    private static PartResource ReadTank(ConfigNode node) =>
        node.Fill(new PartResource { resourceName = node.GetValue("name"), flowState = true });

    private static PartModule ReadModule(ConfigNode node, Part part)
    {
        var name = node.GetValue("name");
        var module = node.Fill((PartModule)Activator.CreateInstance(Type.GetType(name)));
        module.moduleName = name;
        module.part = part;
        module.isEnabled = true;
        module.moduleIsEnabled = true;
        module.Events = [];
        var inputs = node.GetNodes("RESOURCE").Select(each => each.Fill(new ModuleResource()));
        module.resHandler.inputResources = [.. inputs];
        if (module is ModuleEngines engine)
            engine.propellants = [.. node.GetNodes("PROPELLANT").Select(each => each.Fill(new Propellant()))];
        return module;
    }
}

public partial class Part
{
    /// <summary>The named points of its model. Null stands for one nozzle, which points down.</summary>
    public List<Transform> Model { get; set; }

    public List<MeshFilter> Meshes = [];

    public IEnumerable<ModuleEngines> Engines => Modules.All.OfType<ModuleEngines>();

    public bool AllowAutoStruts() => true;

    public Transform[] FindModelTransforms(string childName) =>
        Model?.FindAll(piece => piece.name == childName).ToArray()
        ?? [new() { rotation = Quaternion.Turn(new Vector3d(Math.PI / 2, 0, 0)) }];

    public List<T> FindModelComponents<T>() where T : Component => [.. Meshes.OfType<T>()];
}

public partial class PartModuleList
{
    public List<PartModule> All = [];

    public List<PartModule>.Enumerator GetEnumerator() => All.GetEnumerator();
}

public partial class PartResourceList
{
    public List<PartResource> All = [];

    public IEnumerator<PartResource> GetEnumerator() => All.GetEnumerator();
}

public partial class PartResourceDefinitionList
{
    public List<PartResourceDefinition> All = [];

    public IEnumerator<PartResourceDefinition> GetEnumerator() => All.GetEnumerator();
}

public partial class Propellant
{
    public ResourceFlowMode Flow = ResourceFlowMode.STACK_PRIORITY_SEARCH;

    public ResourceFlowMode GetFlowMode()
    {
        Program.MayBreak();
        return Flow;
    }
}

public partial class ModuleReactionWheel : ITorqueProvider
{
    public void GetPotentialTorque(out Vector3 pos, out Vector3 neg)
    {
        pos = new Vector3(PitchTorque, RollTorque, YawTorque);
        neg = pos;
    }
}
