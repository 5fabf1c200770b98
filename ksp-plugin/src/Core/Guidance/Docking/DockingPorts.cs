using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Docking.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Docking;

/// <summary>The two ports that are to meet, by their ids.</summary>
public sealed record DockingPorts(string Own, string Far, double KeepOut) : IBerth
{
    public (Vec3 Position, Vec3 Direction) FarPose(IVessel target, VesselState targetState) => target.PortPose(Far);

    /// <param name="named">The port that was asked for; null for any.</param>
    /// <returns>Those that may be used.</returns>
    public static List<CraftPart> RequireFree(Craft craft, string? named, string owner)
    {
        var lookup = new PartLookup(craft);
        var free = craft.Parts().FindAll(part => part.IsFreePort);
        if (named is null && free.Count > 0) return free;
        if (named is not null && lookup.Candidates(named).Exists(free.Contains))
            return [lookup.Require(named, free.Contains)];
        var which = named is null ? "" : $" {Nearest.Quote(named)}";
        var hint = free.Count == 0
            ? "Undock something, or choose another vessel. A claw needs no port on its target."
            : $"Its free ports: {Nearest.Some(free.Select(port => port.Id))}.";
        throw new CommandException(ErrorCode.NoFreePort, $"{owner} has no free docking port{which}.", hint);
    }

    public static bool Fit(CraftPart own, CraftPart far) => own.Info.Port!.Kind == far.Info.Port!.Kind;

    public static GuidanceFailure Misfit(string target) => new(
        FailureCause.Unreachable,
        $"No free port of the vessel is of the size of one on {target}.",
        "Name other ports, or bring a craft with a port that fits.");

    /// <summary>
    /// Of the pairs that fit and were not ruled out, the one that needs least flying and turning: the far port faces
    /// the vessel, and the vessel's own is on its nose.
    /// </summary>
    public static DockingPorts Choose(Rocket rocket, IVessel target, DockingGoal goal)
    {
        double Convenience(CraftPart own, CraftPart far)
        {
            var (position, direction) = target.PortPose(far.Id);
            var facesVessel = direction.Dot((rocket.State.Position - position).Unit);
            var isOnNose = rocket.Vessel.PortPose(own.Id).Direction.Dot(rocket.State.Nose);
            return facesVessel + isOnNose;
        }
        var ownCraft = rocket.Vessel.Describe();
        var farCraft = target.Describe();
        var pairs =
            from own in FreePorts(ownCraft, goal.Port)
            from far in FreePorts(farCraft, goal.TargetPort)
            where Fit(own, far)
            orderby Convenience(own, far) descending
            let reaches = Reach(ownCraft, own.Position) + Reach(farCraft, far.Position)
            select new DockingPorts(own.Id, far.Id, reaches + ApproachCorridor.Gap);
        return pairs.FirstOrDefault() ?? throw Misfit(goal.TargetName);
    }

    private static IEnumerable<CraftPart> FreePorts(Craft craft, string? named) =>
        craft.Parts().Where(part => part.IsFreePort && (named is null || part.Id == named));

    /// <summary>Metres from a point of a craft to its farthest part.</summary>
    public static double Reach(Craft craft, Vec3 point) =>
        craft.Parts().SelectMany(part => part.Corners()).Max(corner => (corner - point).Length);
}
