using System.Text.RegularExpressions;

namespace KspMcp.Core.Files;

/// <summary>Users' names, made fit to name a file.</summary>
public static class FileName
{
    /// <summary>With an extension, the 255 bytes that a file's name may have, at up to three to a letter.</summary>
    public const int LongestStem = 83;

    // What Windows forbids, control characters, and a dot at either end.
    private const string Forbidden = @"[<>:""/\\|?*\p{Cc}]|^\.|\.\z";

    // Windows takes these for devices, whatever spaces and extension follow. It counts ¹, ² and ³ as digits.
    private const string DeviceName = @"^(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\.|\z)";

    /// <summary>A file's name that every system takes, and that cannot lead out of its folder.</summary>
    public static string Stem(string name)
    {
        var stem = Cut(Regex.Replace(name.Trim(), Forbidden, "_"), LongestStem);
        var isDevice = Regex.IsMatch(stem, DeviceName, RegexOptions.IgnoreCase | RegexOptions.CultureInvariant);
        return isDevice ? $"_{stem}" : stem;
    }

    /// <summary>Shortens it, without splitting a surrogate pair or leaving a space or a dot at the end.</summary>
    public static string Cut(string stem, int longest)
    {
        if (stem.Length <= longest) return stem;
        var length = char.IsLowSurrogate(stem[longest]) ? longest - 1 : longest;
        return stem.Substring(0, length).TrimEnd(' ', '.');
    }
}
