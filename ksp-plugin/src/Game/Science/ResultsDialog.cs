using KSP.UI.Screens.Flight.Dialogs;

namespace KspMcp.Game.Science;

/// <summary>Closes the dialog of results when the plugin has caused it, and keeps each result that it shows.</summary>
internal sealed class ResultsDialog
{
    // An instrument's doors take some seconds to open, and the dialog comes after them.
    private const int WatchedFrames = 600;

    private int framesLeft;

    /// <summary>One that the player has open already is left alone.</summary>
    public void Expect()
    {
        if (ExperimentsResultDialog.Instance == null) framesLeft = WatchedFrames;
    }

    public void Frame()
    {
        if (framesLeft == 0) return;
        framesLeft--;
        var dialog = ExperimentsResultDialog.Instance;
        if (dialog == null) return;
        foreach (var page in dialog.pages.ToList()) page.OnKeepData?.Invoke(page.pageData);
        dialog.Dismiss();
    }
}
