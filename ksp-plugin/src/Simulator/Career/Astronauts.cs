using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career;

/// <summary>The kerbals of a science game or a career: who is free, who has died, and what each has learnt.</summary>
public sealed class Astronauts
{
    // Funds for the nth kerbal: so many times n, and so many times its square.
    private const double HirePerKerbal = 12_350, HirePerKerbalSquared = 150;

    // Seconds for which a dead kerbal is missing, where the difficulty brings them back.
    private const double RespawnTime = 7200;

    // Players' lore: no source gives it.
    private const double ReputationPerDeath = 10;

    private static readonly string[] Traits = [Kerbal.Pilot, Kerbal.Engineer, Kerbal.Scientist];

    private readonly SimHost host;
    private readonly Programme programme;
    private readonly List<Astronaut> members;
    private readonly bool earnsLevels;

    /// <param name="earnsLevels">Otherwise all are at the highest level, and more come free as seats need them.</param>
    public Astronauts(SimHost host, Programme programme, JsonFields json, bool earnsLevels)
    {
        this.host = host;
        this.programme = programme;
        this.earnsLevels = earnsLevels;
        var first = Roster.FirstCrew.Select(kerbal => new Astronaut(kerbal with { Level = FirstLevel }));
        members = [.. json.Objects("crew")?.Select(Astronaut.Read) ?? first];
        FindApplicants();
    }

    /// <summary>Those who may be given a seat: the crew, and any tourists who wait for their flight.</summary>
    public IReadOnlyList<Kerbal> Available =>
    [
        .. from member in Present()
           where member is { Status: CrewStatus.Available, Kerbal.Type: KerbalType.Crew or KerbalType.Tourist }
           select member.Kerbal,
    ];

    public double HireCost
    {
        get
        {
            if (!earnsLevels) return 0;
            var count = 1 + members.Count(member => member.IsOnPayroll);
            return (HirePerKerbal * count + HirePerKerbalSquared * count * count) * programme.Difficulty.LossMultiplier;
        }
    }

    private int FirstLevel => earnsLevels ? 0 : Kerbal.HighestLevel;

    public IReadOnlyList<RosterEntry> List() =>
    [
        .. from member in Present()
           where member.Kerbal.Type != KerbalType.Unowned
           select new RosterEntry(member.Kerbal, member.Status, Experience.Of(member.Feats, host.Home.Name)),
    ];

    /// <summary>Null for a kerbal who is not on the roster.</summary>
    public CrewStatus? StatusOf(string name) => Present().Find(member => member.Kerbal.Name == name)?.Status;

    /// <summary>Puts a kerbal with a new name on the roster, such as a tourist or one who is stranded.</summary>
    public Kerbal Enrol(string trait, KerbalType type)
    {
        var name = KerbalNames.FirstFree(each => members.Exists(member => member.Kerbal.Name == each));
        var kerbal = new Kerbal(name, trait, type == KerbalType.Tourist ? 0 : FirstLevel, type);
        members.Add(new Astronaut(kerbal));
        return kerbal;
    }

    /// <summary>Puts that very kerbal on the roster, in place of any whose name was kept for it.</summary>
    public void Admit(Kerbal kerbal)
    {
        Remove(kerbal.Name);
        members.Add(new Astronaut(kerbal));
    }

    public void Remove(string name) => members.RemoveAll(member => member.Kerbal.Name == name);

    public void Hire(string applicant)
    {
        programme.Ledger.Debit(new Reward(HireCost));
        var member = members.First(each => each.Kerbal.Name == applicant);
        member.Kerbal = member.Kerbal with { Type = KerbalType.Crew };
        FindApplicants();
    }

    /// <returns>The crew by part id.</returns>
    /// <exception cref="Core.Errors.CommandException">Too few are free.</exception>
    public ILookup<string, Kerbal> Seat(Craft craft)
    {
        var rules = earnsLevels ? programme.Rules : SaveRules.Sandbox;
        var parts = craft.Parts();
        return Seating.Fill(craft, rules, Available, () => Enrol(Kerbal.Pilot, KerbalType.Crew))
            .ToLookup(seat => parts.First(part => part.Uid == seat.PartUid).Id, seat => seat.Kerbal);
    }

    /// <summary>Called while the vessel is still in the fleet.</summary>
    public void Welcome(SimVessel vessel)
    {
        TakeRoll();
        foreach (var kerbal in vessel.Crew)
        {
            var member = members.First(each => each.Kerbal.Name == kerbal.Name);
            member.Status = CrewStatus.Available;
            if (kerbal.Type == KerbalType.Crew) member.Learn(programme.Logbook.Of(kerbal), host.Home.Name);
            programme.Logbook.Close(kerbal);
        }
    }

    /// <summary>Notes who is aboard what. One who was aboard, and is neither aboard nor home, has died.</summary>
    public void TakeRoll()
    {
        var aboard = host.Sky.Fleet.Vessels.SelectMany(vessel => vessel.Crew).ToList();
        var newcomers = aboard.Where(kerbal => !members.Exists(member => member.Kerbal.Name == kerbal.Name));
        members.AddRange([.. newcomers.Select(kerbal => new Astronaut(kerbal))]);
        foreach (var member in members)
        {
            if (aboard.Find(kerbal => kerbal.Name == member.Kerbal.Name) is { } seen)
                (member.Kerbal, member.Status) = (seen, CrewStatus.Assigned);
            else if (member.Status == CrewStatus.Assigned) Mourn(member);
            else if (member.Status == CrewStatus.Missing && host.Ut >= member.BackAt)
                member.Status = CrewStatus.Available;
        }
    }

    public void WriteTo(JsonObject json) => json["crew"] = Present().ConvertAll(member => member.Write());

    private List<Astronaut> Present()
    {
        TakeRoll();
        return members;
    }

    private void Mourn(Astronaut member)
    {
        var comesBack = programme.Difficulty.CrewRespawn && member.Kerbal.Type == KerbalType.Crew;
        member.Status = comesBack ? CrewStatus.Missing : CrewStatus.Dead;
        member.BackAt = host.Ut + RespawnTime;
        programme.Logbook.Close(member.Kerbal);
        if (member.Kerbal.Type == KerbalType.Unowned) return;
        programme.Ledger.Debit(new Reward(Reputation: ReputationPerDeath) * programme.Difficulty.LossMultiplier);
    }

    // One of each trait is always applying.
    private void FindApplicants()
    {
        var applying = members.Where(member => member.Kerbal.Type == KerbalType.Applicant).ToList();
        foreach (var trait in Traits.Except(applying.Select(member => member.Kerbal.Trait)))
            Enrol(trait, KerbalType.Applicant);
    }
}
