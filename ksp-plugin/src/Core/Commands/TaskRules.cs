using System.IO;
using KspMcp.Core.Errors;
using KspMcp.Core.Json;

namespace KspMcp.Core.Commands;

/// <summary>Refuses what a scored task withholds, whether a tool, a batch or a mission asks for it.</summary>
/// <param name="withheld">Each is a command's name, or its name and one action with a colon between.</param>
/// <param name="craftFolder">The only one from which craft may be read.</param>
public sealed class TaskRules(IReadOnlyList<string> withheld, string craftFolder) : ICommandFilter
{
    public IReadOnlyList<string> Withheld => withheld;

    public JsonObject Run(CommandCall call, Func<JsonObject> next)
    {
        var (name, action) = (call.Declaration.Name, call.Declaration.Action);
        if (withheld.Contains(name)) throw Refusal(name);
        if (withheld.Contains($"{name}:{action}")) throw Refusal($"the action {action} of {name}");
        if (PathsIn(call.Arguments).All(IsInCraftFolder)) return next();
        throw new CommandException(
            ErrorCode.Withheld,
            "A scored task reads no craft from outside its own save.",
            "Give craft JSON, or the name of a craft that you have saved.");
    }

    private static CommandException Refusal(string what) => new(
        ErrorCode.Withheld, $"This scored task withholds {what}.", "The task in ksp_status says what is left to use.");

    // A rehearsal's snapshot names its files in a list.
    private static IEnumerable<string> PathsIn(JsonFields arguments) => (arguments.Objects("crafts") ?? [])
        .Append(arguments)
        .Select(each => each.Source["path"])
        .OfType<string>();

    private bool IsInCraftFolder(string path)
    {
        try
        {
            var folder = Path.GetFullPath(craftFolder) + Path.DirectorySeparatorChar;
            return Path.GetFullPath(path).StartsWith(folder, StringComparison.Ordinal);
        }
        catch (Exception fault) when (fault is ArgumentException or NotSupportedException or PathTooLongException)
        {
            return false;
        }
    }
}
