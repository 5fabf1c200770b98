using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using static System.FormattableString;

namespace KspMcp.Core.Flight;

/// <summary>
/// Works one part's right-click menu. An entry is picked by its name, by <c>Module.name</c> where two modules share
/// one, or by its label.
/// </summary>
internal sealed class PartMenu(IVessel vessel, string partId)
{
    private const string Value = "value";

    /// <summary>Why the menu has no actions, or fewer than in the game; null where it has them all.</summary>
    public string? WhyActionsAreMissing()
    {
        if (vessel.ModulesWithoutMenu(partId) is { Count: > 0 } modules)
        {
            var isScience = modules.Any(module => module.StartsWith("ModuleScience", StringComparison.Ordinal));
            return $"The simulator does not model {string.Join(", ", modules)}. Only the game has those actions."
                + (isScience ? " ksp_science runs experiments in both." : "");
        }
        return vessel.ActionsOf(partId).Count == 0 ? "This part has no buttons, or none in its present state." : null;
    }

    /// <param name="beforePress">Called once the button has been found.</param>
    public void Press(string name, Action beforePress)
    {
        var actions = vessel.ActionsOf(partId);
        var entries = actions.Select(each => new Entry(each.Module, each.Name, each.Label));
        var action = actions[IndexOf(name, EntryKind.Action, entries)];
        beforePress();
        vessel.Run(partId, action);
    }

    public void Set(string name, object? given)
    {
        var fields = vessel.FieldsOf(partId);
        var entries = fields.Select(each => new Entry(each.Module, each.Name, each.Label));
        var field = fields[IndexOf(name, EntryKind.Field, entries)];
        if (!field.Settable)
        {
            throw new CommandException(
                ErrorCode.FieldReadOnly,
                $"{field.Name} of {partId} only shows a value.",
                "List the part's fields: those that can be set say settable.");
        }
        vessel.Set(partId, field, Checked(given, field));
    }

    /// <summary>The value as one of the field's own type, and within its range.</summary>
    private static object Checked(object? given, PartFieldInfo field)
    {
        var decoded = given is string text && field.Value is not string ? Decode(text) : given;
        var argument = new JsonFields(new JsonObject { [Value] = decoded });
        object? value = field.Value switch
        {
            bool => argument.Flag(Value),
            double => argument.Number(Value, field.Min ?? double.MinValue, field.Max ?? double.MaxValue),
            _ => argument.Text(Value),
        };
        return value ?? throw argument.Missing(Value);
    }

    // A tool's argument has one type, so numbers and switches come as text.
    private static object? Decode(string text)
    {
        try
        {
            return JsonParser.Parse(text.ToLowerInvariant());
        }
        catch (FormatException)
        {
            return text;
        }
    }

    private int IndexOf(string wanted, EntryKind kind, IEnumerable<Entry> menu)
    {
        var entries = menu.ToList();
        Func<Entry, string>[] spellings = [entry => entry.Name, entry => entry.FullName, entry => entry.Label];
        var found = spellings
            .Select(spell => entries.FindAll(entry => wanted.Equals(spell(entry), StringComparison.OrdinalIgnoreCase)))
            .FirstOrDefault(matches => matches.Count > 0);
        if (found is null)
        {
            var why = kind == EntryKind.Action ? WhyActionsAreMissing() : null;
            throw new CommandException(
                kind.Unknown,
                $"Part {partId} has no {kind.Noun} {Nearest.Quote(wanted)} now.",
                $"{why} {Nearest.Hint(wanted, entries.Select(entry => entry.Name))}".TrimStart());
        }

        var fullNames = found.Select(entry => entry.FullName).Distinct().ToList();
        if (fullNames.Count == 1) return entries.IndexOf(found[0]);
        throw new CommandException(
            kind.Ambiguous,
            Invariant($"Part {partId} has {fullNames.Count} of {Nearest.Quote(wanted)}."),
            $"Name one: {string.Join(", ", fullNames)}.");
    }

    /// <summary>How a refusal speaks of an action or a field.</summary>
    private sealed record EntryKind(string Noun, ErrorCode Unknown, ErrorCode Ambiguous)
    {
        public static readonly EntryKind Action = new("action", ErrorCode.UnknownAction, ErrorCode.AmbiguousAction);
        public static readonly EntryKind Field = new("field", ErrorCode.UnknownField, ErrorCode.AmbiguousField);
    }

    private sealed record Entry(string Module, string Name, string Label)
    {
        public string FullName => $"{Module}.{Name}";
    }
}
