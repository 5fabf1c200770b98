using System.Globalization;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Game.Parts;

namespace KspMcp.Game.Flight;

/// <summary>A part's right-click menu. Entries are matched by name, since their labels are translated.</summary>
internal static class PartMenu
{
    public static List<PartActionInfo> Actions(Part part) =>
        [.. Buttons(part).Select(each => Describe(each.Module, each.Button))];

    public static void Run(Part part, PartActionInfo wanted)
    {
        // A converter has one module for each recipe, and only the labels tell their buttons apart.
        var found = Buttons(part)
            .Where(each => each.Module == wanted.Module && each.Button.name == wanted.Name)
            .OrderBy(each => DisplayText.Of(each.Button.GUIName) != wanted.Label)
            .FirstOrDefault();
        var button = found.Button ?? throw Gone(ErrorCode.UnknownAction, wanted.Name);
        button.Invoke();
    }

    public static List<PartFieldInfo> Fields(Part part) =>
        [.. ShownFields(part).Select(each => Describe(each.Module, each.Field))];

    public static void Set(Part part, PartFieldInfo wanted, object value)
    {
        var found = ShownFields(part)
            .FirstOrDefault(each => each.Module == wanted.Module && each.Field.name == wanted.Name);
        var field = found.Field ?? throw Gone(ErrorCode.UnknownField, wanted.Name);
        var before = field.GetValue(field.host);
        field.SetValue(Convert.ChangeType(value, before.GetType(), CultureInfo.InvariantCulture), field.host);
        // Many modules act on a change only when the menu's control tells them of it.
        field.uiControlFlight?.onFieldChanged?.Invoke(field, before);
    }

    private static IEnumerable<PartModule> ShownModules(Part part) =>
        part.ModulesOf<PartModule>().Where(module => module.isEnabled);

    private static IEnumerable<(string Module, BaseEvent Button)> Buttons(Part part) => ShownModules(part)
        .SelectMany(module => module.Events.FindAll(IsShown), (module, each) => (module.moduleName, each));

    private static bool IsShown(BaseEvent button) =>
        button.active && button.guiActive && !button.EventIsDisabledByVariant;

    private static IEnumerable<(string Module, BaseField Field)> ShownFields(Part part)
    {
        foreach (var module in ShownModules(part))
        {
            foreach (var field in module.Fields)
            {
                if (field.guiActive) yield return (module.moduleName, field);
            }
        }
    }

    private static PartActionInfo Describe(string module, BaseEvent button) =>
        new(module, button.name, DisplayText.Of(button.GUIName));

    private static PartFieldInfo Describe(string module, BaseField field)
    {
        var value = ValueOf(field);
        var readout = new PartFieldInfo(module, field.name, DisplayText.Of(field.guiName), value, Settable: false);
        PartFieldInfo Slider(double min, double max) => readout with { Settable = true, Min = min, Max = max };
        return (field.uiControlFlight, value) switch
        {
            ({ controlEnabled: false }, _) => readout,
            (UI_Toggle, bool) => readout with { Settable = true },
            (UI_FloatRange range, double) => Slider(range.minValue.AsWritten(), range.maxValue.AsWritten()),
            (UI_FloatEdit range, double) => Slider(range.minValue.AsWritten(), range.maxValue.AsWritten()),
            (UI_Cycle { stateNames: { } states }, double) => Slider(0, states.Length - 1),
            _ => readout,
        };
    }

    private static object ValueOf(BaseField field) => field.GetValue(field.host) switch
    {
        bool flag => flag,
        float number => number.AsWritten(),
        double number => number,
        int number => (double)number,
        var other => DisplayText.Of(Convert.ToString(other, CultureInfo.InvariantCulture)),
    };

    private static CommandException Gone(ErrorCode code, string name) => new(
        code,
        $"The part's menu no longer shows {Nearest.Quote(name)}.",
        "List the part again with ksp_flight_part_action.");
}
