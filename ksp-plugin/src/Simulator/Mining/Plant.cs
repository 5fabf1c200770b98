using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Mining;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Devices;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Mining;

/// <summary>
/// One vessel's drills, converters and fuel cells at work. A step of warp can be far longer than a battery lasts, so
/// charge is reckoned for the step as a whole. Ore must pass through its tanks, so those limit a long step.
/// </summary>
public sealed class Plant
{
    // The cosine of the most by which a drill may lean from straight down.
    private const double LeastCosine = 0.5;

    private readonly Converter[] converters;
    private readonly List<CraftPart> radiators;
    private readonly Dictionary<string, FuelSupply> supplies;

    private Plant(Converter[] converters, List<CraftPart> parts, FuelNetwork network)
    {
        this.converters = converters;
        radiators = parts.FindAll(part => part.Info.Module<RadiatorInfo>() is not null);
        supplies = parts.SelectMany(part => part.Tanks).GroupBy(tank => tank.Resource.Name).ToDictionary(
            tanks => tanks.Key,
            tanks => network.SupplyFor(parts[0], tanks.First().Resource, FlowMode.VesselByPriority));
    }

    /// <summary>Null for a vessel that has none.</summary>
    public static Plant? Of(Device[] devices, List<CraftPart> parts, FuelNetwork network) =>
        devices.OfType<Converter>().ToArray() is { Length: > 0 } found ? new Plant(found, parts, network) : null;

    public void Work(SimVessel vessel, SimMining mining, double step)
    {
        if (Array.TrueForAll(converters, converter => converter.Part.RunningRecipes.Count == 0))
        {
            foreach (var converter in converters) converter.Warm(towards: null, step);
            return;
        }
        var jobs = Jobs(vessel, mining, step);
        var cells = jobs.FindAll(job => job.Recipe.MakesCharge);
        var systems = vessel.Dynamics.Systems;
        var cooling = radiators.FindAll(part => part.IsDeployed);
        var used = step * cooling.Sum(part => part.Info.Module<RadiatorInfo>()!.ChargeRate);
        var power = systems.Surplus + systems.Charge.Available + cells.Sum(cell => ChargeMade(cell) * Possible(cell));

        // Drills first, so that the converters have this step's ore.
        List<Job> working = [];
        foreach (var job in jobs.Except(cells).OrderBy(job => job.Recipe.Drill is null))
        {
            var draw = ChargeIn(job.Recipe.Inputs) * job.Seconds;
            var share = Math.Min(Possible(job), draw > 0 ? (power - used) / draw : 1);
            if (share <= 0) continue;
            Convert(job, share);
            used += draw * share;
            working.Add(job);
        }
        Settle(systems.Charge, used - systems.Surplus, cells);

        var settled = CoreHeat.Settled(working.ToLookup(job => job.Part, job => job.Recipe), cooling);
        foreach (var converter in converters)
            converter.Warm(settled.TryGetValue(converter.Part, out var temperature) ? temperature : null, step);
    }

    private List<Job> Jobs(SimVessel vessel, SimMining mining, double step)
    {
        var engineer = vessel.Crew.Where(kerbal => kerbal.Trait == Kerbal.Engineer).Max(kerbal => (int?)kerbal.Level);
        List<Job> jobs = [];
        foreach (var converter in converters)
        {
            var part = converter.Part;
            foreach (var recipe in part.RunningRecipes.Select(index => part.Info.Converter!.Recipes[index]))
            {
                var yield = recipe.Drill is null ? 1 : OreMet(part, recipe, vessel.Dynamics, mining);
                var efficiency = Scalar.Clamp(recipe.Efficiency.At(converter.Temperature), 0, 1);
                if (yield > 0) jobs.Add(new Job(part, recipe, step * recipe.Skill(engineer) * efficiency, yield));
            }
        }
        return jobs;
    }

    /// <summary>The abundance under a drill; 0 where it is too poor, or out of reach.</summary>
    private static double OreMet(CraftPart part, Recipe recipe, Dynamics vessel, SimMining mining)
    {
        if (!vessel.IsOnGround || vessel.Around.IsOverSea || recipe.Outputs[0].Resource != ResourceInfo.Ore) return 0;
        var down = vessel.Body.ToCraft(-vessel.Body.Position.Unit);
        var cosine = down.Dot(part.Rotation * -Vec3.UnitY);
        var height = vessel.Altitude - vessel.Around.Ground - down.Dot(part.Position - vessel.Body.Masses.Center);
        if (cosine < LeastCosine || height > recipe.Drill!.Reach * cosine) return 0;
        var abundance = mining.OreUnder(vessel);
        return abundance > recipe.Drill!.LeastAbundance ? abundance : 0;
    }

    /// <summary>The fuel cells make good what was used, and then charge the batteries.</summary>
    private void Settle(FuelSupply batteries, double deficit, List<Job> cells)
    {
        var capacity = batteries.Tanks.Sum(tank => tank.Locked ? 0 : tank.Capacity);
        foreach (var cell in cells)
        {
            var wanted = deficit + cell.Recipe.FillShare * capacity - batteries.Available;
            var share = ChargeMade(cell) > 0 ? Math.Min(Possible(cell), wanted / ChargeMade(cell)) : 0;
            if (share <= 0) continue;
            Convert(cell, share);
            deficit -= share * ChargeMade(cell);
        }
        if (deficit > 0) batteries.Draw(deficit);
        else batteries.Fill(-deficit);
    }

    /// <summary>The share of a job that the tanks allow, apart from charge.</summary>
    private double Possible(Job job)
    {
        var share = 1.0;
        foreach (var input in job.Recipe.Inputs.Where(IsMatter))
            share = Math.Min(share, Held(input.Resource) / (input.Rate * job.Seconds));
        foreach (var output in job.Recipe.Outputs.Where(IsMatter))
            share = Math.Min(share, Room(output.Resource) / (output.Rate * job.Seconds * job.Yield));
        return job.Seconds > 0 ? share : 0;
    }

    private void Convert(Job job, double share)
    {
        foreach (var input in job.Recipe.Inputs.Where(IsMatter))
            supplies[input.Resource].Draw(input.Rate * job.Seconds * share);
        foreach (var output in job.Recipe.Outputs.Where(IsMatter))
            supplies[output.Resource].Fill(output.Rate * job.Seconds * job.Yield * share);
    }

    private double Held(string resource) => supplies.TryGetValue(resource, out var supply) ? supply.Available : 0;

    private double Room(string resource) => supplies.TryGetValue(resource, out var supply)
        ? supply.Tanks.Sum(tank => tank.Locked ? 0 : tank.Capacity - tank.Amount)
        : 0;

    private static bool IsMatter(Ingredient each) => each is { Resource: not ResourceInfo.ElectricCharge, Rate: > 0 };

    private static double ChargeIn(IEnumerable<Ingredient> ingredients) =>
        ingredients.Where(each => each.Resource == ResourceInfo.ElectricCharge).Sum(each => each.Rate);

    private static double ChargeMade(Job cell) => ChargeIn(cell.Recipe.Outputs) * cell.Seconds;

    /// <param name="Seconds">Of work at its listed rates, which the step is worth.</param>
    /// <param name="Yield">What its outputs are multiplied by.</param>
    private sealed record Job(CraftPart Part, Recipe Recipe, double Seconds, double Yield);
}
