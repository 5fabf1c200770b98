using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using static System.FormattableString;

namespace KspMcp.Core.Career;

/// <summary>The checks that the game's windows make before anything is bought. Its calls make none.</summary>
internal sealed class Treasury(IHost host)
{
    public Balance Balance => new()
    {
        Funds = host.Rules.Funds,
        Science = host.Rules.Science,
        Reputation = host.Rules.Reputation,
    };

    /// <summary>For a purchase that the game has taken, and does not show.</summary>
    public static CommandException NotShown(string what) => new(
        ErrorCode.CareerUnchanged,
        $"The game does not show that {what}.",
        "Read ksp_career before you try again, as it may have been paid for. The player can do it by hand.");

    /// <param name="lack">What the other modes have none of.</param>
    public void RequireCareer(string lack)
    {
        host.Scenes.RequireOpenSave();
        if (host.Rules.Funds is not null) return;
        throw new CommandException(
            ErrorCode.WrongGameMode,
            $"This save is not a career, so it has no {lack}.",
            "Nothing needs paying for here. To start a career, call ksp_game with action new_game.");
    }

    public void RequireFunds(double cost, string what)
    {
        var funds = host.Rules.Funds ?? 0;
        if (cost <= funds) return;
        throw new CommandException(
            ErrorCode.CannotAfford,
            Invariant($"{what} costs {cost:F0}, and the save has {Math.Floor(funds):F0} funds."),
            "Earn more first: ksp_career, action contracts, lists what pays.");
    }

    /// <summary>Asked last, so that nobody leaves a scene for a purchase that would be refused.</summary>
    public void RequireSpaceCenter()
    {
        if (host.Scenes.IsIn(Scene.SpaceCenter)) return;
        throw new CommandException(
            ErrorCode.WrongScene,
            $"This is done at the space centre, and the game is in {host.Scenes.Current.Name()}.",
            "Go there with ksp_game, action enter_space_center. Vessels in flight go on as they are.");
    }
}
