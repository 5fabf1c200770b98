using System.Collections;
using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using UnityEngine;

/// <summary>
/// <c>StandIn.exe ROOT PLUGINS CULTURE [ORDER...]</c>: loads the plugin as the game does, and runs its loop. Between
/// frames it takes orders from stdin.
/// </summary>
public static class Program
{
    public static readonly List<IEnumerator> Coroutines = [];

    /// <summary>The name of a member of the game that throws.</summary>
    public static string Broken;

    /// <summary>How many times faster than the game an idle flight runs, for a test with long pauses.</summary>
    public static int Haste = 1;

    /// <summary>Whether the plugin may compile all of itself ahead, which costs more than most tests do.</summary>
    public static bool Precompiles;

    private static readonly Dictionary<string, Action> Messages = [];

    public static object Addon { get; private set; }

    public static void MayBreak([CallerMemberName] string member = "")
    {
        if (member == Broken) throw new InvalidOperationException($"{member} is broken");
    }

    /// <summary>Does something at the end of a later frame, or at once for 0 frames.</summary>
    public static void After(int frames, Action deed)
    {
        IEnumerator Wait()
        {
            for (var i = 0; i < frames; i++) yield return null;
            deed();
        }

        if (frames == 0) deed();
        else Coroutines.Add(Wait());
    }

    /// <summary>Calls the plugin. What escapes it is logged as the game logs it.</summary>
    public static void Enter(Action call)
    {
        try
        {
            call();
        }
        catch (Exception fault)
        {
            Debug.Log($"[EXC] {fault}");
        }
    }

    private static void Main(string[] arguments)
    {
        KSPUtil.ApplicationRootPath = arguments[0];
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo(arguments[2]);
        StartEngine();
        foreach (var order in arguments.Skip(3)) Orders.Obey(order);
        Addon = LoadAddon(arguments[1]);
        var orders = ListenForOrders();
        Send("Awake");
        if (!Precompiles) StopPrecompiling();
        while (!orders.IsCompleted)
        {
            if (Application.isFocused || Application.runInBackground) Frame();
            if (orders.TryTake(out var order, FrameGap())) Console.WriteLine(Orders.Obey(order));
        }
        Send("OnDestroy");
    }

    private static void StartEngine()
    {
        (Versioning.version_major, Versioning.version_minor, Versioning.Revision) = (1, 12, 5);
        Time.timeScale = 1;
        Application.isFocused = true;
        (Screen.width, Screen.height) = (1280, 720);
        FillStaticFields(typeof(GameEvents));
        FillStaticFields(typeof(GameSettings));
    }

    private static void FillStaticFields(Type type)
    {
        foreach (var field in type.GetFields(BindingFlags.Public | BindingFlags.Static))
            field.SetValue(null, Activator.CreateInstance(field.FieldType));
    }

    private static object LoadAddon(string folder)
    {
        // This one assembly answers for all of the game's.
        AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) =>
            wanted.Name.StartsWith("KspMcp", StringComparison.Ordinal) ? null : typeof(Program).Assembly;
        var plugins = Directory.GetFiles(folder, "*.dll").Select(Assembly.LoadFrom).ToList();
        var types = plugins.SelectMany(assembly => assembly.GetTypes());
        return Activator.CreateInstance(types.Single(type => type.IsDefined(typeof(KSPAddon), false)));
    }

    private static void StopPrecompiling()
    {
        static IEnumerable<object> FieldsOf(object owner) =>
            owner.GetType().GetFields(BindingFlags.Instance | BindingFlags.NonPublic).Select(f => f.GetValue(owner));

        foreach (var bridge in FieldsOf(Addon).OfType<KspMcp.Core.GameBridge>())
            FieldsOf(bridge).OfType<CancellationTokenSource>().Single().Cancel();
    }

    private static BlockingCollection<string> ListenForOrders()
    {
        var orders = new BlockingCollection<string>();
        var listener = new Thread(() =>
        {
            while (Console.ReadLine() is { } line) orders.Add(line);
            orders.CompleteAdding();
        });
        listener.Start();
        return orders;
    }

    private static void Send(string message)
    {
        if (!Messages.ContainsKey(message))
            Messages[message] = (Action)Delegate.CreateDelegate(typeof(Action), Addon, message);
        Enter(Messages[message]);
    }

    private static void Frame()
    {
        if (Time.timeScale > 0)
        {
            if (Physics.IsRunning) Physics.Step();
            else StepWithoutPhysics();
            Send("FixedUpdate");
            if (Physics.IsRunning) Physics.Integrate();
        }
        Time.frameCount++;
        Time.realtimeSinceStartup += TimeWarp.Step;
        FlightInputHandler.ReadKeys();
        Send("Update");
        foreach (var routine in Coroutines.ToList()) Enter(() => Resume(routine));
    }

    private static void StepWithoutPhysics()
    {
        Planetarium.Step();
        foreach (var vessel in FlightGlobals.Vessels ?? []) vessel.Step();
    }

    /// <summary>
    /// Milliseconds until the next frame. A simulated flight runs flat out while the plugin flies or warps, and
    /// otherwise at the game's own pace, so that the server's thinking costs the game time that it really would.
    /// </summary>
    private static int FrameGap()
    {
        if (!Physics.IsRunning || Coroutines.Count > 0 || Time.timeScale == 0) return 1;
        return Physics.IsIdle ? (int)Math.Round(1000 * TimeWarp.Step / Haste) : 0;
    }

    private static void Resume(IEnumerator routine)
    {
        if (!routine.MoveNext()) Coroutines.Remove(routine);
    }
}
