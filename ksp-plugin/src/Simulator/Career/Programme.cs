using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Career.Contracts;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Science;
using KspMcp.Simulator.Mining;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career;

/// <summary>
/// The space programme: all that a save holds beside its clock and its vessels. It is made whole from its JSON, which
/// is a scenario's <c>career</c> with more fields, so a load, a revert or a new game simply replaces it.
/// </summary>
public sealed class Programme
{
    /// <summary>In a save.</summary>
    public const string Key = "programme";

    private const int FormatVersion = 1;

    // Physics steps between two looks at the crew; and at the flight, off rails.
    private const int WatchInterval = 10;

    private static readonly string[] ScenarioKeys =
    [
        "difficulty", "mode", "funds", "science", "reputation", "facilities", "researched", "bought", "crew",
        "milestones", ScienceArchive.Key, .. RuleOverrides.Keys, .. MissionControl.ScenarioKeys,
    ];

    private readonly SimHost host;
    private readonly RuleOverrides overrides;
    private readonly FeatWatch watch;

    // It began as a new game does. Otherwise whatever its JSON leaves out is as in a sandbox.
    private readonly bool isFromStart;

    private SaveRules? limits;
    private int steps;

    /// <param name="ore">Where the JSON does not hold it.</param>
    /// <exception cref="CommandException">The JSON is not sound.</exception>
    public Programme(SimHost host, JsonFields json, JsonFields? ore = null)
    {
        RequireKnownFormat(json);
        this.host = host;
        var difficulty = json.Choice<DifficultyName>("difficulty");
        Difficulty = new Difficulty(difficulty ?? DifficultyName.Normal);
        Mode = json.Choice<PlayMode>("mode") ?? ImpliedMode(json);
        isFromStart = difficulty is not null;
        var isNewCareer = isFromStart && Mode == PlayMode.Career;
        overrides = new RuleOverrides(json, host.Catalogue);
        Ledger = ReadLedger(json);
        Facilities = new Facilities(json.Object("facilities"), isNewCareer ? 1 : FacilityState.HighestLevel);
        Research = new Research(
            json, isFromStart && Mode != PlayMode.Sandbox, hasEntryCosts: isNewCareer && Difficulty.HasEntryCosts);
        Logbook = new Logbook(json);
        Archive = new ScienceArchive(json, this);
        Milestones = new Milestones(json, PayForMilestone);
        Astronauts = new Astronauts(host, this, json, earnsLevels: isNewCareer);
        MissionControl = new MissionControl(host, this, json);
        Ore = new OreField(host, ore ?? json.Object(OreField.Key), Difficulty.OreAbundance);
        watch = new FeatWatch(this);
    }

    public PlayMode Mode { get; }
    public Difficulty Difficulty { get; }
    public Ledger Ledger { get; }
    public Facilities Facilities { get; }
    public Research Research { get; }
    public Logbook Logbook { get; }
    public ScienceArchive Archive { get; }
    public Milestones Milestones { get; }
    public Astronauts Astronauts { get; }
    public MissionControl MissionControl { get; }
    public OreField Ore { get; }

    public bool IsSandbox => Mode == PlayMode.Sandbox;
    public bool AllowsNodes => overrides.AllowsNodes ?? (IsSandbox || Facilities.AllowsNodes);

    public SaveRules Rules
    {
        get
        {
            limits ??= overrides.ApplyTo(IsSandbox ? SaveRules.Sandbox : Facilities.Restrict(RulesOfDifficulty()));
            if (IsSandbox) return limits;
            return limits with { Funds = Ledger.Funds, Science = Ledger.Science, Reputation = Ledger.Reputation };
        }
    }

    public static Programme Sandbox(SimHost host) => new(host, new JsonFields([]));

    public static Programme NewGame(SimHost host, PlayMode mode, DifficultyName difficulty)
    {
        if (mode == PlayMode.Sandbox) return Sandbox(host);
        return new(host, new(new JsonObject { ["mode"] = mode.ToWire(), ["difficulty"] = difficulty.ToWire() }));
    }

    /// <param name="world">A scenario or a snapshot. With no career in it, it is a sandbox.</param>
    public static Programme Described(SimHost host, JsonFields? world)
    {
        var career = world?.Object("career");
        career?.AllowOnly(ScenarioKeys);
        return new Programme(host, career ?? new JsonFields([]), world?.Object(OreField.Key));
    }

    /// <param name="text">Of <see cref="Write"/>.</param>
    public static Programme Parse(SimHost host, string text) =>
        new(host, new JsonFields((JsonObject)JsonParser.Parse(text)!));

    public bool IsUnlocked(PartInfo part) => Research.IsUnlocked(part) && !overrides.LockedParts.Contains(part.Name);

    public double? UpgradeCost(Facility facility) => Facilities.UpgradeCost(facility) * Difficulty.LossMultiplier;

    public void Upgrade(Facility facility)
    {
        Ledger.Debit(new Reward(UpgradeCost(facility) ?? 0));
        Facilities.Upgrade(facility);
        limits = null;
    }

    /// <summary>Writes a feat in the logs of the vessel and its crew, and pays for it if it is a first.</summary>
    /// <param name="body">By default, where the vessel is.</param>
    public void Report(Feat feat, SimVessel vessel, Body? body = null)
    {
        if (IsSandbox) return;
        body ??= vessel.Dynamics.Planet;
        Logbook.Note(vessel, new Milestone(feat, body.Name));
        Milestones.Reach(feat, body, isHome: body == host.Home);
        MissionControl.Reported(feat, body);
    }

    /// <summary>It has just been put on its site.</summary>
    public void Launched(VesselRecord vessel) => Ledger.Debit(new Reward(vessel.Craft.Parts().Sum(part => part.Cost)));

    /// <summary>After each step of the clock, in flight and at the space centre.</summary>
    public void Stepped(bool isOnRails)
    {
        steps++;
        if (IsSandbox) return;
        MissionControl.WatchStaging();
        var isDue = steps % WatchInterval == 0;
        if (isDue) Astronauts.TakeRoll();
        if (!(isDue || isOnRails)) return;
        watch.Look(host.Sky.Fleet, host.Bodies);
        MissionControl.Look();
    }

    public void Joined(SimVessel vessel, SimVessel guest)
    {
        var isOfAnotherLaunch = Logbook.Of(vessel).Launch != Logbook.Of(guest).Launch;
        Logbook.Joined(vessel, guest);
        if (isOfAnotherLaunch) Report(Feat.Docking, vessel);
    }

    /// <summary>The vessel is still in the fleet, with its logs. Its crew's logs are closed last.</summary>
    public void Recovering(SimVessel vessel)
    {
        if (IsSandbox) return;
        watch.Look(host.Sky.Fleet, host.Bodies);
        Ledger.Credit(new Reward(Refund.For(vessel)));
        Archive.SubmitTrip(Logbook.Of(vessel).Entries, host.Home.Name);
        var hasFlown = Logbook.Of(vessel).Has(Feat.FirstLaunch, host.Home.Name);
        if (hasFlown && vessel.Crew.Count > 0) Report(Feat.CrewRecovery, vessel);
        MissionControl.Recovering(vessel);
        Astronauts.Welcome(vessel);
    }

    public JsonObject Write()
    {
        var json = new JsonObject { ["format_version"] = FormatVersion, ["mode"] = Mode.ToWire() };
        overrides.WriteTo(json);
        json[OreField.Key] = Ore.Write();
        if (IsSandbox) return json;
        // First, since a death that it finds costs reputation.
        Astronauts.WriteTo(json);
        json["difficulty"] = isFromStart ? Difficulty.Name.ToWire() : null;
        json["funds"] = Ledger.Funds;
        json["science"] = Ledger.Science;
        json["reputation"] = Ledger.Reputation;
        json["facilities"] = Facilities.Write();
        Research.WriteTo(json);
        MissionControl.WriteTo(json);
        Milestones.WriteTo(json);
        Archive.WriteTo(json);
        Logbook.WriteTo(json, host.Sky.Fleet);
        return json;
    }

    private static void RequireKnownFormat(JsonFields json)
    {
        if (!(json.Integer("format_version", 1) > FormatVersion)) return;
        throw new CommandException(
            ErrorCode.NewerFormat, "This career was saved by a later release of KSP MCP.", "Update the simulator.");
    }

    private static PlayMode ImpliedMode(JsonFields json)
    {
        if (json.Source["funds"] is not null || json.Source["difficulty"] is not null) return PlayMode.Career;
        return json.Source["science"] is null ? PlayMode.Sandbox : PlayMode.Science;
    }

    private Ledger ReadLedger(JsonFields json)
    {
        var isCareer = Mode == PlayMode.Career;
        var leastFunds = Difficulty.AllowsDebt ? double.MinValue : 0;
        return new Ledger(
            funds: isCareer ? json.Number("funds", leastFunds) ?? Difficulty.StartingFunds : null,
            science: IsSandbox ? null : json.Number("science", 0) ?? 0,
            reputation: isCareer ? json.Number("reputation") ?? 0 : null,
            Difficulty);
    }

    private SaveRules RulesOfDifficulty() => SaveRules.Sandbox with
    {
        NeedsAntenna = isFromStart,
        Comms = Difficulty.Comms(Facilities.Figures(Facility.TrackingStation).Figure("dsn_power_m")),
        ScienceGain = Difficulty.GainMultiplier,
        AllowsQuickload = Difficulty.AllowsReverting,
    };

    private void PayForMilestone(Reward reward)
    {
        if (Mode == PlayMode.Career) Ledger.Credit(reward * Difficulty.GainMultiplier);
    }
}
