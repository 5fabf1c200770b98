using KspMcp.Core.Analysis.Checks;
using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Analysis;

/// <summary>How a craft will perform on a body, and what is likely to go wrong with it.</summary>
public sealed class CraftAnalysis
{
    /// <param name="craft">It must have parts.</param>
    /// <param name="home">Where its crew will want to land.</param>
    public CraftAnalysis(Craft craft, SeaLevel body, SeaLevel home)
    {
        var parts = craft.Parts();
        Name = craft.Name;
        Body = body;
        PartCount = parts.Count;
        Mass = parts.Sum(part => part.Mass);
        Cost = parts.Sum(part => part.Cost);
        CenterOfMass = Craft.CenterOfMass(parts);
        TakeOff = new TakeOff(craft, body);
        Stages = StageAnalysis.Of(craft, body.Pressure);
        StagingLimit = StagingLimit.Of(craft);
        var hasJets = parts.Exists(part => part.Engine is { BreathesAir: true });
        PropellantMass = hasJets ? FuelInReach(craft) : Stages.Sum(stage => stage.Performance.PropellantMass);
        Aircraft = AircraftAnalysis.Of(craft, craft.StageCount(), body);

        var dropStages = Separation.DropStages(craft);
        var isRover = RoverChecks.HasMotors(parts) && !parts.Exists(part => part.Engine is not null);
        Findings =
        [
            .. isRover
                ? RoverChecks.InEditor(craft, body.Gravity)
                : TakeOffChecks.Of(TakeOff, craft.Mode, isOnWings: Aircraft?.TakesOff == true),
            .. Aircraft?.Findings() ?? [],
            .. craft.Mode == EditorMode.VAB ? SteeringChecks.Of(Stages, TakeOff) : RunwayCheck.Of(parts, TakeOff),
            .. WobbleCheck.Of(craft, parts),
            .. StagingChecks.Of(parts, dropStages),
            .. PowerChecks.Of(parts, dropStages),
            .. isRover ? [] : CrewLandingCheck.Of(parts, dropStages, home),
            .. HatchChecks.Of(parts, body, home),
            .. MiningChecks.Of(parts, dropStages),
            .. OverlapCheck.Of(parts),
        ];
    }

    public string Name { get; }
    public SeaLevel Body { get; }
    public int PartCount { get; }
    public double Mass { get; }
    public double Cost { get; }
    public Vec3 CenterOfMass { get; }
    public TakeOff TakeOff { get; }

    /// <summary>Null for a craft that does not fly on wings.</summary>
    public AircraftAnalysis? Aircraft { get; }

    /// <summary>In firing order. There is always at least one.</summary>
    public IReadOnlyList<StageAnalysis> Stages { get; }

    /// <summary>Which of the stages guidance would fire.</summary>
    public StagingLimit StagingLimit { get; }

    public IReadOnlyList<Finding> Findings { get; }

    /// <summary>Tonnes that its engines can burn, jets among them.</summary>
    public double PropellantMass { get; }

    public double DeltaVVacuum => Stages.Sum(stage => stage.Performance.DeltaVVacuum);

    /// <summary>The stages count only what rockets burn, since how long a jet runs depends on the flight.</summary>
    private static double FuelInReach(Craft craft)
    {
        var network = new FuelNetwork(craft, craft.StageCount());
        var engines = craft.Parts().Where(part => part.Engine is not null);
        var feeds = engines.Select(part => network.FeedFor(part, part.Engine!));
        var tanks = feeds.SelectMany(feed => feed.LinesWithMass).SelectMany(line => line.Supply.Tanks).Distinct();
        return tanks.Sum(tank => tank.Amount * tank.Resource.Density);
    }
}
