using KspMcp.Core.Json;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>A contract as the player sees it, with what is kept to judge it.</summary>
internal sealed class Contract(ContractRow row)
{
    public ContractRow Row { get; set; } = row;

    /// <summary>The launches that had been made when it was accepted.</summary>
    public IReadOnlyList<string> OldLaunches { get; set; } = [];

    /// <summary>Since when the vessel has coasted with all else met. A load begins that wait again.</summary>
    public double? SteadySince { get; set; }

    public bool IsActive => Row.State == ContractState.Active;
    public bool IsOpen => Row.State is ContractState.Offered or ContractState.Active;

    /// <summary>Its tourists, or the one who is stranded.</summary>
    public IEnumerable<string> Kerbals => Row.Conditions
        .Where(each => each.Kind is ConditionKind.Tour or ConditionKind.BringHome)
        .Select(each => each.Name ?? "");

    /// <summary>The part that it lends for its test.</summary>
    public IEnumerable<string> TestedParts => Row.Conditions
        .Where(each => each.Kind is ConditionKind.Test or ConditionKind.Haul)
        .SelectMany(each => each.Parts);

    public static Contract Read(JsonFields json) =>
        new(ContractJson.Read(json)) { OldLaunches = json.Texts("old_launches") ?? [] };

    public JsonObject Write()
    {
        var json = Row.ToJson();
        if (IsActive) json["old_launches"] = OldLaunches.ToList();
        return json;
    }
}
