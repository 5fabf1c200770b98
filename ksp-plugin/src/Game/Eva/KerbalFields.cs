using System.Reflection;

namespace KspMcp.Game.Eva;

/// <summary>The protected fields by which a kerbal is read and steered. The game has no public way.</summary>
internal static class KerbalFields
{
    public static readonly FieldInfo States = Of<KerbalFSM>("States");
    public static readonly FieldInfo Walk = Of<KerbalEVA>("tgtRpos");
    public static readonly FieldInfo Forward = Of<KerbalEVA>("tgtFwd");
    public static readonly FieldInfo Up = Of<KerbalEVA>("tgtUp");
    public static readonly FieldInfo Thrust = Of<KerbalEVA>("packTgtRPos");
    public static readonly FieldInfo Climb = Of<KerbalEVA>("ladderTgtRPos");
    public static readonly FieldInfo Ladders = Of<KerbalEVA>("currentLadderTriggers");
    public static readonly FieldInfo Airlock = Of<KerbalEVA>("currentAirlockPart");

    private static FieldInfo Of<T>(string name) =>
        typeof(T).GetField(name, BindingFlags.NonPublic | BindingFlags.Instance)
        ?? throw new MissingFieldException(typeof(T).Name, name);
}
