using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using KspMcp.Core.Files;
using KspMcp.Core.Json;
using static System.FormattableString;

namespace KspMcp.Core.Bridge;

/// <summary>The file by which a server finds this game with no setting. It lasts until this is disposed.</summary>
public sealed class EndpointFile : IDisposable
{
    private const int FormatVersion = 1;

    // Unix modes 0700 and 0600.
    private const int PrivateFolder = 0b111_000_000;
    private const int PrivateFile = 0b110_000_000;

    private readonly string path;

    private EndpointFile(string path) => this.path = path;

    public static string Home => Environment.GetEnvironmentVariable("KSP_MCP_HOME") is { Length: > 0 } home
        ? home
        : Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.UserProfile), ".ksp-mcp");

    private static bool IsUnix => Path.DirectorySeparatorChar == '/';

    /// <returns>Null, with a line in the log, if it cannot be made private. The bridge works without it.</returns>
    public static EndpointFile? Publish(string home, int port, string? token, Action<string> log)
    {
        try
        {
            return new EndpointFile(Write(home, port, token));
        }
        catch (Exception fault) when (fault is IOException or UnauthorizedAccessException or ArgumentException
            or NotSupportedException or TypeLoadException)
        {
            log($"No endpoint file was written ({fault.Message}). Give the server KSP_MCP_URL and KSP_MCP_TOKEN.");
            return null;
        }
    }

    public void Dispose()
    {
        try
        {
            File.Delete(path);
        }
        catch (Exception fault) when (fault is IOException or UnauthorizedAccessException)
        {
            // Servers ignore the file of a process that has ended.
        }
    }

    /// <returns>The file's path.</returns>
    private static string Write(string home, int port, string? token)
    {
        using var process = Process.GetCurrentProcess();
        var endpoint = new JsonObject
        {
            ["version"] = FormatVersion,
            ["backend"] = "game",
            ["pid"] = process.Id,
            ["port"] = port,
            ["token"] = token ?? "",
        };

        // A server on Linux then knows that the game is under Proton or Wine, and that the process id is Wine's.
        if (!IsUnix) endpoint["windows"] = true;
        var folder = Directory.CreateDirectory(Path.Combine(home, "endpoints")).FullName;
        Restrict(folder, PrivateFolder);

        // The draft is made private while it is empty, so that the token is never open to other users.
        var draft = Path.Combine(folder, Invariant($"{process.Id}.tmp"));
        File.WriteAllText(draft, "");
        Restrict(draft, PrivateFile);
        UserFile.WriteText(draft, endpoint.ToString());

        var path = Path.ChangeExtension(draft, ".json");
        File.Delete(path);
        File.Move(draft, path);
        return path;
    }

    // On Windows a file takes its folder's rights, and a user's profile is private.
    private static void Restrict(string path, int mode)
    {
        if (IsUnix && ChangeMode(path, mode) != 0) throw new IOException($"{path} cannot be made private");
    }

    [DllImport("libc", EntryPoint = "chmod")]
    private static extern int ChangeMode(string path, int mode);
}
