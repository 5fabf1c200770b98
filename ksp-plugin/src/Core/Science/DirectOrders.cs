using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <summary>
/// The orders of each command. What cannot be done at all is refused, with the vessel left as it was.
/// </summary>
internal static class DirectOrders
{
    private const string SeeAboard = "ksp_science, action aboard, lists the instruments and their results.";

    public static ScienceOrders Run(VesselScience vessel, ScienceChoice choice)
    {
        var orders = Choosing(vessel, choice) with { Runs = true };
        RequireRunnable(vessel, orders, each => each.IsReady || each.IsSpent ? null : "it holds a result already");
        return orders;
    }

    public static ScienceOrders Sample(VesselScience vessel) => vessel.IsOutside
        ? Run(vessel, new ScienceChoice())
        : throw new CommandException(ErrorCode.NotOutside, "No kerbal is being flown.", "Use action exit first.");

    public static ScienceOrders Send(VesselScience vessel, ScienceChoice choice)
    {
        var orders = Choosing(vessel, choice) with { Sending = SendingRule.All };
        var results = vessel.Results.FindAll(held => orders.Allows(held.Part, held.Result.ExperimentId));
        if (results.Count == 0)
            throw new CommandException(ErrorCode.CannotTransmit, "No such result is aboard.", SeeAboard);
        var link = new Downlink(vessel, orders.Reserve);
        var smallest = results.Min(held => held.Result.Mits);
        if (link.ObstacleTo(smallest) is not { } obstacle) return orders;
        throw new CommandException(
            ErrorCode.CannotTransmit,
            $"Nothing can be sent: {link.Explain(obstacle, smallest)}.",
            obstacle is SendingObstacle.NoAntenna or SendingObstacle.SmallBatteries or SendingObstacle.NoCharge
                ? "Bring the results home, or fly a craft with an antenna and more batteries."
                : "Wait, and try again. The results are still aboard.");
    }

    public static ScienceOrders Collect(VesselScience vessel, ScienceChoice choice)
    {
        if (vessel.IsOutside) return Take(vessel, choice);
        if (vessel.Collectors.Any()) return Choosing(vessel, choice) with { Collects = true };
        throw new CommandException(
            ErrorCode.CannotCollect,
            "No part aboard can collect results from inside, as an Experiment Storage Unit does.",
            "A kerbal outside can take them, which a mission's science step sees to.");
    }

    public static ScienceOrders Reset(VesselScience vessel, ScienceChoice choice)
    {
        var orders = Choosing(vessel, choice) with { Discards = true, Restores = true };
        var near = new ArmsReach(vessel);
        var meant = vessel.Instruments.Concat(near.Spent.Select(each => each.Instrument))
            .Where(each => orders.Allows(each.Part, each.Info.ExperimentId))
            .ToList();
        var hasLab = vessel.Labs.Any(lab => lab.Info.Module<LabInfo>()!.Restores && vessel.ScientistsIn(lab).Any());
        var restores = vessel.IsOutside ? near.CanRestore : hasLab;
        if (meant.Exists(each => each.IsSpent ? restores : orders.HasChoice && each.Reading is not null)) return orders;
        throw meant.Exists(each => each.IsSpent)
            ? new CommandException(
                ErrorCode.CannotReset,
                "Only a scientist can restore a spent instrument: in a lab, or outside and within reach of it.",
                "With a scientist aboard, a mission's science step restores those that it can use.")
            : new CommandException(
                ErrorCode.CannotReset,
                "No instrument is spent, and none that was named holds a result.",
                "To throw a result away, give its part_id or experiment.");
    }

    public static ScienceOrders Lab(VesselScience vessel)
    {
        if (vessel.Labs.SelectMany(vessel.ScientistsIn).Any())
            return new ScienceOrders { FeedsLab = true, Researches = true, SendsResearch = true };
        throw vessel.Labs.FirstOrDefault() is { } lab
            ? new CommandException(
                ErrorCode.NoLab,
                $"No scientist is in {lab.Id}.",
                "Move one there with ksp_flight_vessels, transfer_crew.")
            : new CommandException(ErrorCode.NoLab, "The vessel has no lab.", "It needs a Mobile Processing Lab.");
    }

    public static ScienceOrders ForStep(VesselScience vessel, DoScience request)
    {
        var orders = ScienceOrders.ForMission(request.MissionOutlook) with
        {
            Runs = request.Runs,
            Replaces = request.Runs && request.Replaces,
            Sending = request.Sending,
            IsLastChance = request.IsLastChance,
            Errands = request.Errands,
            // Research drains the batteries that a flight steers by.
            Researches = request.Runs && !request.MissionOutlook.FliesOn,
            SendsResearch = request.Runs && request.Sending != SendingRule.Never,
            Choice = Choosing(vessel, request.ScienceChoice).Choice,
        };
        if (orders is { HasChoice: true, Replaces: true })
            RequireRunnable(vessel, orders with { IsOnlyChoice = true }, _ => null);
        return orders;
    }

    private static ScienceOrders Take(VesselScience kerbal, ScienceChoice choice)
    {
        var orders = Choosing(kerbal, choice) with { Collects = true };
        if (new ArmsReach(kerbal).Results.Any(each => orders.Allows(each.Held.Part, each.Held.Result.ExperimentId)))
            return orders;
        throw new CommandException(
            ErrorCode.CannotCollect, "No such result is within reach.", "Go to it with ksp_flight_eva, action fly.");
    }

    private static void RequireRunnable(
        VesselScience vessel, ScienceOrders orders, Func<MountedInstrument, string?> otherReason)
    {
        var meant = vessel.Instruments.FindAll(each => orders.Allows(each.Part, each.Info.ExperimentId));
        var reasons = meant.ConvertAll(each => vessel.WhyNotRun(each) ?? otherReason(each));
        if (reasons.Contains(null)) return;
        var each = meant.Zip(reasons, (instrument, reason) => $"{instrument.Part.Id}: {reason}");
        throw new CommandException(
            ErrorCode.CannotRun,
            meant.Count == 0 ? "The vessel has no such instrument." : $"Nothing can be run. {Nearest.Some(each, 4)}.",
            $"{SeeAboard} Free one with transmit, collect or reset.");
    }

    /// <summary>With the names as the vessel has them.</summary>
    private static ScienceOrders Choosing(VesselScience vessel, ScienceChoice given)
    {
        var near = new ArmsReach(vessel).Parts.ConvertAll(each => each.Part);
        string RequirePart(string id) => vessel.IsOutside
            ? near.Find(part => part.Id == id)?.Id ?? throw new CommandException(
                ErrorCode.Unreachable,
                $"No instrument or container {Nearest.Quote(id)} is within reach.",
                "Go to it with ksp_flight_eva, action fly.")
            : new PartLookup(vessel.Craft).Require(id).Id;

        var partId = given.PartId is null ? null : RequirePart(given.PartId);
        var experiment = given.Experiment is { } name ? RequireExperiment([.. vessel.Parts, .. near], name) : null;
        return new ScienceOrders { Choice = new() { Experiment = experiment, PartId = partId }, IsOnlyChoice = true };
    }

    private static string RequireExperiment(List<CraftPart> parts, string name)
    {
        var known = parts.SelectMany(part => InstrumentsInfo.Of(part.Info), (_, each) => each.ExperimentId)
            .Union(parts.SelectMany(part => part.Science.Results, (_, each) => each.ExperimentId))
            .ToList();
        return known.Find(each => each.Equals(name.Trim(), StringComparison.OrdinalIgnoreCase))
            ?? throw new CommandException(
                ErrorCode.UnknownExperiment,
                $"The vessel has no instrument or result of {Nearest.Quote(name)}.",
                known.Count > 0 ? $"It has: {Nearest.Some(known)}." : "It has none at all.");
    }
}
