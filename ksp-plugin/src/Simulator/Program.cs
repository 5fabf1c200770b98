using System.Globalization;
using System.IO;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using KspMcp.Core.Bridge;
using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Simulator.History;
using KspMcp.Simulator.Persistence;

namespace KspMcp.Simulator;

/// <summary>The simulator as a process. The MCP server starts it, and has checked its arguments.</summary>
internal static class Program
{
    private static int Main(string[] arguments)
    {
        // The server reads UTF-8, and the console would write in its code page.
        Console.SetOut(InUtf8(Console.OpenStandardOutput()));
        Console.SetError(InUtf8(Console.OpenStandardError()));
        var options = new Options(arguments);
        try
        {
            return Run(options);
        }
        finally
        {
            if (options.Text("--scratch-home") is { } scratch) Remove(scratch);
        }
    }

    private static StreamWriter InUtf8(Stream stream) =>
        new(stream, new UTF8Encoding(encoderShouldEmitUTF8Identifier: false)) { AutoFlush = true };

    private static int Run(Options options)
    {
        var pace = WireName.Parse<Pace>(options.Text("--pace") ?? "") ?? Pace.Turn;
        var config = ReadConfig(options);
        var seed = options.Number("--seed") ?? 0;
        using var simulation = new Simulation(seed, pace, config, options.Number("--cursor-base"));
        try
        {
            SetUp(simulation, options);
            Console.WriteLine(new JsonObject { ["port"] = simulation.Runtime.Listen() });
        }
        catch (CommandException error)
        {
            Console.WriteLine(new JsonObject { ["error"] = error.ToJson() });
            return 1;
        }
        catch (SocketException fault)
        {
            var cause = FormattableString.Invariant($"Cannot listen on port {config.Port}: {fault.Message}.");
            Console.Error.WriteLine($"{cause} Stop what uses it, or choose another with --port.");
            return 1;
        }

        var end = new CancellationTokenSource();
        if (options.Has("--exit-with-stdin")) new Thread(() => EndWithStdin(end)) { IsBackground = true }.Start();
        if (pace == Pace.Turn) MainLoop.RunByTurns(simulation, end.Token);
        else MainLoop.RunInRealTime(simulation, end.Token);
        return 0;
    }

    private static BridgeConfig ReadConfig(Options options)
    {
        var token = Environment.GetEnvironmentVariable("KSP_MCP_TOKEN");
        var config = new BridgeConfig { Token = string.IsNullOrEmpty(token) ? null : token };
        if (options.Text("--withhold") is { } withheld)
            config = config with { TaskRules = new TaskRules(withheld.Split(','), options.Text("--home")!) };
        return options.Number("--port") is { } port ? config with { Port = (int)port } : config;
    }

    private static void SetUp(Simulation simulation, Options options)
    {
        var host = simulation.Host;
        var lastingHome = options.Text("--home");
        if ((lastingHome ?? options.Text("--scratch-home")) is { } home)
            host.Files.Root = Path.GetFullPath(Path.Combine(home, "saves"));
        if (options.Text("--history") is { } file) host.History = new HistoryRecorder(host, new HistoryFile(file));
        StartUp.OpenWorld(simulation, options.Text("--save"), options.Text("--scenario"));
        if (lastingHome is not null) simulation.Autosave.Begin();
    }

    // A server that has been killed cannot clear up after its private simulator.
    private static void Remove(string scratchHome)
    {
        try
        {
            Directory.Delete(scratchHome, recursive: true);
        }
        catch (Exception fault) when (fault is IOException or UnauthorizedAccessException)
        {
            // The server that made it tries too, and so does the next one to make such a folder.
        }
    }

    // The pipe closes however the server ends, even if it is killed.
    private static void EndWithStdin(CancellationTokenSource end)
    {
        Console.OpenStandardInput().CopyTo(Stream.Null);
        end.Cancel();
    }

    private sealed class Options(string[] arguments)
    {
        public bool Has(string name) => arguments.Contains(name);
        public string? Text(string name) => arguments.SkipWhile(each => each != name).ElementAtOrDefault(1);
        public long? Number(string name) =>
            Text(name) is { } text ? long.Parse(text, CultureInfo.InvariantCulture) : null;
    }
}
