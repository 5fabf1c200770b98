using KspMcp.Core.Guidance.Control;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>What a predicted climb starts from.</summary>
/// <param name="ClearRadius">Where the vessel is clear of the ground and may tip over.</param>
public sealed record AscentStart(
    StateVector Motion, double Ut, Performance Performance, StagedDrag Drag, double ClearRadius)
{
    // Metres of climb that clear the launch tower.
    private const double TowerHeight = 60;

    public static AscentStart Of(Rocket rocket)
    {
        var state = rocket.State;
        var drag = StagedDrag.Of(rocket.Propulsion.Craft, state.Stage, rocket.Propulsion.Stages);
        var clearRadius = state.Position.Length + Math.Max(0, TowerHeight - state.HeightAboveGround);
        return new AscentStart(rocket.Motion, state.Ut, rocket.Propulsion.Performance, drag, clearRadius);
    }
}
