using KspMcp.Core.Aero;
using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>A rocket's drag as it sheds its stages. Each shape is costly, so they are measured one at a time.</summary>
/// <param name="first">Drag over dynamic pressure in m², by Mach number.</param>
public sealed class StagedDrag(Curve first)
{
    // Stages past so many fire above the air.
    private const int MostShapes = 6;

    private readonly List<(double Mass, Curve Area)> shapes = [(double.PositiveInfinity, first)];
    private readonly Queue<(double Mass, Func<Curve> Measure)> unmeasured = [];

    /// <param name="stages">From the one that fired last.</param>
    public static StagedDrag Of(Craft craft, int currentStage, IEnumerable<StagePerformance> stages)
    {
        var drag = new StagedDrag(DragArea.Of(craft, noseFirst: true));
        var dropping = new HashSet<int>(Separation.DropStages(craft, currentStage).Values);
        Craft Rest(int stage) => Separation.Remainder(craft, currentStage, stage);
        var mass = double.PositiveInfinity;
        foreach (var stage in stages.Where(each => each.Burns.Count > 0))
        {
            var hasDropped = dropping.RemoveWhere(each => each >= stage.Stage) > 0;
            if (hasDropped && drag.unmeasured.Count < MostShapes)
                drag.unmeasured.Enqueue((mass, () => DragArea.Of(Rest(stage.Stage), noseFirst: true)));
            mass = stage.EndMass;
        }
        return drag;
    }

    /// <returns>False once there is none left.</returns>
    public bool MeasureNext()
    {
        if (unmeasured.Count == 0) return false;
        var (mass, measure) = unmeasured.Dequeue();
        shapes.Add((mass, measure()));
        return true;
    }

    /// <summary>m², once it is down to so many tonnes.</summary>
    public double At(double mass, double mach)
    {
        var index = shapes.Count - 1;
        while (shapes[index].Mass < mass) index--;
        return shapes[index].Area.At(mach);
    }
}
