using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Eva.Phases;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>A goal that a <see cref="KerbalPilot"/> flies.</summary>
public abstract record EvaGoal(Spacewalker Walker) : GuidanceGoal
{
    protected KerbalRoutes Routes { get; } = new(Walker);

    protected string Kerbal => Walker.Kerbal.Name;

    public sealed override (IPilot Pilot, Phase? First) Prepare(
        IHost host, IVessel vessel, VesselState state, IEventSink events)
    {
        // A route may work parts as it unfolds, so the first phase only looks on.
        IEnumerable<KerbalPhase> opening = [new KeyPress(Walker, "planning", key: null, () => true)];
        var phases = opening.Concat(Routes.UntilReady()).Concat(Route());
        return (new KerbalPilot(Walker), KerbalPhase.Follow(phases.GetEnumerator()));
    }

    public override GoalStatus Report() => new() { Eva = new EvaStatus { Kerbal = Kerbal } };

    /// <summary>Refuses to go down from a vessel that the kerbal could not get back into.</summary>
    /// <param name="canFly">The jetpack lifts the kerbal here.</param>
    public static void RequireWayBack(Neighbor vessel, IEnumerable<Doorway> doorways, bool canFly, string body)
    {
        if (canFly || doorways.Any(each => vessel.WayUpTo(each.Hatch) is not null)) return;

        throw new CommandException(
            ErrorCode.NoWayBack,
            $"No jetpack lifts a kerbal on {body}, and no ladder leads from the ground to a hatch of {vessel.Name}.",
            "Stay on the hatch's rungs. For another flight, fit ladders under the hatch, "
            + "or give ksp_editor_design plant_flag: true.");
    }

    /// <summary>It is unfolded one phase at a time, and nothing of it runs before the first step.</summary>
    protected abstract IEnumerable<KerbalPhase> Route();

    protected static void RequireWayBack(Spacewalker walker)
    {
        if (!walker.IsOnSurface || walker.Held is not { } vessel) return;

        var doorways = vessel.Hatches.Select(hatch => new Doorway(vessel, hatch));
        RequireWayBack(vessel, doorways, walker.CanFly, walker.State.Body.Name);
    }

    protected static void RequirePack(Spacewalker walker)
    {
        if (walker.IsOnSurface || walker.CanFly) return;

        throw new CommandException(
            ErrorCode.NoWayBack,
            $"{walker.Kerbal.Name} has no jetpack with propellant, and cannot move in space.",
            "Stay on the rungs; or switch to a vessel, and bring its hatch to the kerbal.");
    }
}
