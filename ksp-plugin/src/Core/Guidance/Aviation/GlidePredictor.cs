using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>
/// Chooses how steeply a glider dives to its glide slope. Drag grows with speed, so an earlier dive spends more of its
/// energy. It flies the rest as a point mass, and halves its way to the dive that ends at its approach speed.
/// </summary>
public sealed class GlidePredictor(Aircraft aircraft)
{
    // Seconds ahead that it looks at the least, once it is past the aim.
    private const double LeastAhead = 4;

    // The steepest gradient of a dive: 35°.
    private const double MostGradient = 0.7;

    // Steps of a prediction, halvings of the search, and the seconds for which its answer is kept.
    private const int Steps = 40, Halvings = 8;
    private const double Life = 0.5;

    // Times the speed that it wants at the aim.
    private const double Plenty = 1.25;

    private double plannedAt = double.NegativeInfinity;

    public double Gradient { get; private set; }

    /// <summary>Even on the straightest way it would arrive too slowly.</summary>
    public bool IsShort { get; private set; }

    /// <summary>It can afford the drag of its gear from here on.</summary>
    public bool HasPlenty { get; private set; }

    /// <param name="distance">Metres before the aim.</param>
    /// <param name="above">Metres above the slope.</param>
    public void Update(ApproachPlan plan, double distance, double above)
    {
        if (aircraft.State.Ut - plannedAt < Life) return;
        plannedAt = aircraft.State.Ut;
        var ahead = Math.Max(distance, LeastAhead * aircraft.Air.Speed);
        var shallow = Scalar.Clamp(plan.Gradient + above / ahead, 0, MostGradient);
        var wanted = aircraft.Envelope.Gliding.FlareSpeed(plan.Strip.Elevation);
        var fastest = SpeedAtAim(plan, ahead, above, shallow);
        (IsShort, HasPlenty) = (fastest < wanted, fastest > Plenty * wanted);
        var steep = IsShort ? shallow : MostGradient;
        for (var i = 0; i < Halvings && !IsShort; i++)
        {
            var middle = (shallow + steep) / 2;
            if (SpeedAtAim(plan, ahead, above, middle) > wanted) shallow = middle;
            else steep = middle;
        }
        Gradient = steep;
    }

    /// <summary>With any height that is left turned into speed.</summary>
    private double SpeedAtAim(ApproachPlan plan, double distance, double above, double dive)
    {
        var here = aircraft.Air.Air;
        var thinning = Math.Log(here.Density / LocalAir.Of(aircraft.State.Body, plan.Strip.Elevation).Density);
        var top = Math.Max(1, above + plan.Gradient * distance);
        var height = top;
        var step = distance / Steps;
        var speed = aircraft.Air.Speed;
        for (var i = 0; i < Steps; i++)
        {
            var air = here with { Density = here.Density * Math.Exp(thinning * (height / top - 1)) };
            var closing = Math.Min(FlareLaw.CaptureSink(above) / speed, Math.Max(0, above) / step);
            var gradient = Scalar.Clamp(plan.Gradient + closing, 0, dive);
            var lost = aircraft.Envelope.Level.GlideGradient(air, speed) * Scalar.Hypot(1, gradient);
            var squared = speed * speed + 2 * air.Gravity * step * (gradient - lost);
            if (squared <= 0) return 0;
            speed = Math.Sqrt(squared);
            above -= (gradient - plan.Gradient) * step;
            height -= gradient * step;
        }
        return Math.Sqrt(Math.Max(0, speed * speed + 2 * here.Gravity * above));
    }
}
