public partial class KerbalRoster
{
    public List<ProtoCrewMember> Members = [];

    public IEnumerable<ProtoCrewMember> Crew => OfType(ProtoCrewMember.KerbalType.Crew);
    public IEnumerable<ProtoCrewMember> Tourist => OfType(ProtoCrewMember.KerbalType.Tourist);
    public IEnumerable<ProtoCrewMember> Applicants => OfType(ProtoCrewMember.KerbalType.Applicant);
    public ProtoCrewMember this[string name] => Members.Find(kerbal => kerbal.name == name);

    public static KerbalRoster Read(ConfigNode node) =>
        new() { Members = [.. node.GetNodes("KERBAL").Select(ProtoCrewMember.Read)] };

    public ProtoCrewMember GetNewKerbal(ProtoCrewMember.KerbalType type)
    {
        var hired = new ProtoCrewMember { name = "Hired Kerman", type = type };
        Members.Add(hired);
        return hired;
    }

    public int GetActiveCrewCount() => Crew.Count();

    public void Update(double UT)
    {
        if (!Applicants.Any()) GetNewKerbal(ProtoCrewMember.KerbalType.Applicant).trait = "Scientist";
    }

    public void HireApplicant(ProtoCrewMember ap)
    {
        if (Funding.Instance != null) Funding.Instance.Funds -= GameVariables.Instance.GetRecruitHireCost(Crew.Count());
        ap.type = ProtoCrewMember.KerbalType.Crew;
    }

    private IEnumerable<ProtoCrewMember> OfType(ProtoCrewMember.KerbalType type) =>
        Members.Where(kerbal => kerbal.type == type);
}

public partial class ProtoCrewMember
{
    private const RosterStatus Dead = (RosterStatus)2;

    public static int Deaths;

    public ProtoCrewMember() => flightLog = new FlightLog();

    public static ProtoCrewMember Read(ConfigNode node) =>
        node.Fill(new ProtoCrewMember { name = node.GetValue("name"), type = node.Get<KerbalType>("type") });

    public static ProtoCrewMember Aboard(string name) =>
        new() { name = name, rosterStatus = RosterStatus.Assigned, trait = name == "Bob Kerman" ? "Scientist" : null };

    public void Die()
    {
        rosterStatus = Dead;
        Deaths++;
    }
}

public partial class VesselCrewManifest
{
    private Dictionary<uint, PartCrewManifest> parts;

    public static VesselCrewManifest FromConfigNode(ConfigNode craftNode) =>
        new() { parts = craftNode.GetNodes("PART").ToDictionary(ShipConstruction.IdOf, _ => new PartCrewManifest()) };

    public PartCrewManifest GetPartCrewManifest(uint id) => parts[id];
}

public partial class PartCrewManifest
{
    public List<ProtoCrewMember> Crew = [];

    public void AddCrewToSeat(ProtoCrewMember crew, int seatIndex) => Crew.Insert(seatIndex, crew);
}
