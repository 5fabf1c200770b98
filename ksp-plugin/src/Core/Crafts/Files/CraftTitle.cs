using System.Text.RegularExpressions;
using KspMcp.Core.Config;
using KspMcp.Core.Errors;
using KspMcp.Core.Json;

namespace KspMcp.Core.Crafts.Files;

/// <summary>A craft's name, description and editor. Text that a .craft file would change is refused.</summary>
public static class CraftTitle
{
    /// <summary>What the game writes for a line break in a description.</summary>
    public const char LineBreak = '\u00A8';

    // What a line break becomes in a file that was saved in the wrong encoding.
    private const char ReplacementCharacter = '\uFFFD';

    // What a value cannot hold: a brace, a control character, or the start of a comment.
    private const string UnstorablePattern = @"[{}\p{Cc}]|/(?=/)";

    /// <summary>What is left out stays as it is.</summary>
    public static void Read(JsonFields fields, Craft craft)
    {
        SetName(craft, fields.Text("name", WireLimits.LongestCraftName));
        SetDescription(craft, fields.Text("description", WireLimits.LongestCraftDescription));
        craft.Mode = fields.Choice<EditorMode>("editor_mode") ?? craft.Mode;
    }

    /// <summary>A name that is null or blank changes nothing.</summary>
    public static void SetName(Craft craft, string? name) => craft.Name = StorableName(name) ?? craft.Name;

    /// <summary>Trimmed; null for one that is blank.</summary>
    public static string? StorableName(string? name, string what = "name")
    {
        if (name?.Trim() is not { Length: > 0 } trimmed) return null;
        if (trimmed.Contains(LineBreak) || !CanStore(trimmed)) throw Unstorable(what, ", and line breaks");
        return trimmed;
    }

    /// <summary>Null changes nothing.</summary>
    public static void SetDescription(Craft craft, string? description)
    {
        if (description is null) return;
        var text = description.Replace("\r\n", "\n").Trim();
        if (text.Contains(LineBreak) || !CanStore(text.Replace('\n', LineBreak))) throw Unstorable("description");
        craft.Description = text;
    }

    /// <summary>A tag that only the game can translate, as its own craft have for a name.</summary>
    public static bool IsLocalizationTag(string text) => text.StartsWith("#autoLOC", StringComparison.Ordinal);

    /// <summary>A key's text, with its line breaks. A tag may have a comment <c>tag = English</c>.</summary>
    public static string InFile(ConfigNode file, string key)
    {
        var value = file.Values.Find(each => each.Key == key);
        var text = value.Text ?? "";
        if (IsLocalizationTag(text) && value.Comment?.Split(['='], 2) is { Length: 2 } translation)
            text = translation[1].Trim().Replace(ReplacementCharacter, LineBreak).Replace("\\n", $"{LineBreak}");
        return Regex.Replace(text, UnstorablePattern, " ").Replace(LineBreak, '\n');
    }

    private static bool CanStore(string text) => ConfigNode.CanHold(text) && PartIds.SurvivesUtf8(text);

    private static CommandException Unstorable(string what, string alsoForbidden = "") => new(
        ErrorCode.UnstorableText,
        $"The game's craft files cannot hold this {what}.",
        $"Take out any {{, }}, //, {LineBreak} or control character{alsoForbidden}.");
}
