using KspMcp.Core.Crafts;

namespace KspMcp.Simulator.Devices;

/// <summary>Deploys a drill or a scanner, which takes some seconds. Stowing it switches it off.</summary>
public sealed class Deployer(CraftPart part) : Device(part, "ModuleAnimationGroup")
{
    // Seconds. A guess: they are in the parts' animations.
    private const double DeployTime = 6;

    private double timeLeft;

    public bool IsReady => Part.IsDeployed && timeLeft <= 0;

    public override IEnumerable<Button> Buttons =>
        [Part.IsDeployed ? Button("RetractModule", "Retract", Stow) : Button("DeployModule", "Deploy", Deploy)];

    public override void Step(VesselSystems vessel) => timeLeft -= vessel.Step;

    private void Deploy()
    {
        Part.IsDeployed = true;
        timeLeft = DeployTime;
    }

    private void Stow()
    {
        Part.IsDeployed = false;
        Part.RunningRecipes = [];
    }
}
