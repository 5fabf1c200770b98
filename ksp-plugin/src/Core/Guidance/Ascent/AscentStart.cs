using KspMcp.Core.Guidance.Control;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>What a predicted climb starts from.</summary>
/// <param name="ClearRadius">Where the vessel is clear of the ground and may tip over.</param>
public sealed record AscentStart(
    StateVector Motion, double Ut, Performance Performance, StagedDrag Drag, double ClearRadius)
{
    // Metres of climb that clear the launch tower.
    private const double TowerHeight = 60;

    /// <summary>The engines that it lifts off on have a gimbal.</summary>
    public bool CanVector { get; init; }

    public double SafeHeating { get; init; } = HeatingLimit.Usual;

    public static AscentStart Of(Rocket rocket)
    {
        var state = rocket.State;
        var drag = StagedDrag.Of(rocket.Propulsion.Craft, state.Stage, rocket.Propulsion.Stages);
        var clearRadius = state.Position.Length + Math.Max(0, TowerHeight - state.HeightAboveGround);
        var engines = rocket.Propulsion.Craft.Parts().FindAll(part => part.Engine is not null);
        var lightsFirst = engines.Where(engine => engines.TrueForAll(other => other.Stage <= engine.Stage));
        return new AscentStart(rocket.Motion, state.Ut, rocket.Propulsion.Performance, drag, clearRadius)
        {
            CanVector = rocket.Propulsion.Staging.CanVector || lightsFirst.Any(engine => engine.GimbalSwing > 0),
            SafeHeating = HeatingLimit.Of(rocket.Propulsion.Craft.Parts()),
        };
    }
}
