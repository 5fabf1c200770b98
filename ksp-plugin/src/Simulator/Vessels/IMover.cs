using KspMcp.Core.Crafts;

namespace KspMcp.Simulator.Vessels;

/// <summary>Moves a vessel that is no rigid body under its forces, as a kerbal is not.</summary>
public interface IMover
{
    /// <param name="broken">Gains the parts that the ground or the heat destroys.</param>
    /// <returns>Whether it then touches the ground, and whether it is at rest there.</returns>
    (bool Touches, bool IsStill) Move(double step, List<CraftPart> broken);
}
