using KspMcp.Core.Hosting;
using KspMcp.Simulator.Career.Contracts;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Hosting;

/// <summary>The open save's Mission Control, which each load replaces.</summary>
public sealed class SimContracts(SimHost host) : IContracts
{
    // More than a Mission Control changes between two loads, which keeps its revisions apart from the last one's.
    private const int ChangesPerLoad = 1 << 16;

    public int Revision => unchecked(host.LoadCount * ChangesPerLoad + Desk.Revision);

    private MissionControl Desk => host.Programme.MissionControl;

    public IReadOnlyList<ContractRow> List() => Desk.Rows;
    public void Accept(string id) => Desk.Accept(id);
    public void Decline(string id) => Desk.Decline(id);
    public void Cancel(string id) => Desk.Cancel(id);
    public void RunTest(IVessel vessel, string partId) => Desk.RunTest((SimVessel)vessel, partId);
}
