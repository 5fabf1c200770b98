using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>
/// An aircraft's attitude control, by dynamic inversion with a measured model. It cancels what the air is expected to
/// do, but keeps the stiffness and the damping of a stable airframe. So one law serves a trainer and a craft that could
/// not be flown by hand. See Stevens, Lewis and Johnson, Aircraft Control and Simulation, section 5.8.
/// </summary>
public sealed class AirAttitudeLaw
{
    /// <summary>Seconds by which it follows an attitude, at its usual gains.</summary>
    public const double ResponseTime = 1 / AngleGain;

    // Per second: from an angle to a rate, and from a rate to an acceleration.
    private const double AngleGain = 1.6, RateGain = 4.5;

    // Physics steps from setting the stick to seeing what it did, and those in seconds.
    private const int Delay = 3;
    private const double Lag = 0.08;

    // Seconds of steering after which it knows where its surfaces are, and can learn.
    private const double SettlingTime = 1;

    private readonly ResponseEstimator[] axes = [new(), new(), new()];
    private readonly Queue<Vec3> sticks = new(new Vec3[Delay]);
    private Vec3 surfaces;
    private Vec3? lastRate;
    private double steeredFor;

    public ResponseEstimator Pitch => axes[0];

    /// <summary>The stick that reaches the controls in this step.</summary>
    public Vec3 Acting => sticks.Peek();

    /// <summary>rad/s² of the last step that nothing explains.</summary>
    public Vec3 Residual => Each(axis => axis.LastResidual);

    /// <returns>The stick for this step.</returns>
    public Vec3 Step(in AirborneState craft, in AttitudeError error, WobbleGuard? guard = null)
    {
        Measure(craft);
        var authority = (craft.QuickAuthority + craft.SurfaceAuthority).Scale(Each(axis => axis.Strength));
        var vessel = new RotationState(Quat.Identity, craft.Rate, authority, craft.StepLength);
        if (craft.IsFree) guard?.Watch(vessel, Residual);
        var gain = vessel.GainScale * (guard?.Gain ?? 1);

        var shortfall = craft.PathRate + SlewRate(error, authority, AngleGain * gain) - craft.Rate;
        var turning = shortfall * (RateGain * gain);
        // Bending is kept out of all but the model's part. An unstable airframe could not wait for a filter.
        var doubtful = AgainstDoubt(craft, error).Scale(new Vec3(1, 1, 1) - craft.Held);
        var filtered = guard?.Filter(turning, doubtful, craft.StepLength) ?? turning + doubtful;
        var stick = vessel.StickFor(filtered + AgainstTheAir(craft, error, shortfall));
        sticks.Enqueue(stick);
        return stick;
    }

    /// <summary>rad/s² by which each radian of upset grows, in pitch or in yaw.</summary>
    public double Divergence(in AirborneState craft) => Math.Max(StiffnessOf(craft).X, StiffnessOf(craft).Y);

    /// <summary>After a time in which it did not steer. It keeps what it has learnt of the craft.</summary>
    public void Interrupt()
    {
        lastRate = null;
        steeredFor = 0;
        sticks.Clear();
        for (var i = 0; i < Delay; i++) sticks.Enqueue(Vec3.Zero);
    }

    private static Vec3 SlewRate(in AttitudeError error, Vec3 authority, double gain)
    {
        var swing = EigenaxisSlew.Rate(error.Pointing, AuthorityAbout(error.Eigenaxis, authority), gain);
        var roll = EigenaxisSlew.Rate(Math.Abs(error.Roll), AuthorityAbout(error.Axis, authority), gain);
        return error.Eigenaxis * swing + error.Axis * (Math.Sign(error.Roll) * roll);
    }

    /// <summary>Until the first of pitch, yaw and roll is at full stick.</summary>
    private static double AuthorityAbout(Vec3 axis, Vec3 authority)
    {
        var sticks = RotationState.Divide(axis.Abs, authority);
        var most = Math.Max(sticks.X, Math.Max(sticks.Y, sticks.Z));
        return most > 0 ? 1 / most : 0;
    }

    private static Vec3 Positive(Vec3 each) => (each + each.Abs) / 2;

    private Vec3 Each(Func<ResponseEstimator, double> of) => new(of(axes[0]), of(axes[1]), of(axes[2]));

    /// <summary>In pitch they are taken to be linear, and their measured strength holds their slope.</summary>
    private Vec3 SurfaceTurn(in AirborneState craft) =>
        new(craft.SurfaceAuthority.X * surfaces.X, craft.SurfaceTurn.Y, craft.SurfaceTurn.Z);

    private Vec3 StiffnessOf(in AirborneState craft) =>
        craft.Stiffness + craft.StiffnessByShift.Scale(Each(axis => axis.Shift));

    /// <summary>An airframe whose stability is still in doubt is held as firmly as if it had less.</summary>
    private Vec3 AgainstDoubt(in AirborneState craft, in AttitudeError error)
    {
        var doubt = Positive(craft.StiffnessByShift.Scale(Each(axis => axis.ShiftDoubt)));
        return doubt.Scale(error.Eigenaxis * error.Pointing) - Each(axis => axis.Unexplained);
    }

    private Vec3 AgainstTheAir(in AirborneState craft, in AttitudeError error, Vec3 shortfall)
    {
        var shift = Each(axis => axis.Shift);
        var stiffness = StiffnessOf(craft);
        var kept = Positive(-stiffness).Scale(error.Eigenaxis * error.Pointing);
        // To cancel an instability late undamps it. That is made good where the air's own damping is too little.
        var growing = Positive(stiffness * Lag + craft.Damping / 2).Scale(craft.Rate - craft.PathRate);
        var damped = craft.Damping.Scale(craft.Rate + shortfall);
        // What the rudder does in roll, and the ailerons in yaw.
        var stray = (SurfaceTurn(craft) - craft.SurfaceAuthority.Scale(surfaces)).Scale(Each(axis => axis.Strength));
        var air = craft.Upset + craft.UpsetByShift.Scale(shift) + growing + damped + stray;
        return (kept - air).Scale(new Vec3(1, 1, 1) - craft.Held);
    }

    private void Measure(in AirborneState craft)
    {
        var acting = sticks.Dequeue();
        var travel = craft.SlewRate * craft.StepLength;
        var move = acting - surfaces;
        double Limited(double wanted) => Scalar.Clamp(wanted, -travel, travel);
        surfaces += new Vec3(Limited(move.X), Limited(move.Y), Limited(move.Z));

        steeredFor += craft.StepLength;
        var mayLearn = craft.IsFree && steeredFor > SettlingTime;
        if (lastRate is { } before)
        {
            var measured = (craft.Rate - before) / craft.StepLength - craft.Upset - craft.Damping.Scale(craft.Rate);
            var controls = craft.QuickAuthority.Scale(acting) + SurfaceTurn(craft);
            for (var i = 0; i < axes.Length; i++)
            {
                if (craft.Held[i] > 0) axes[i].Interrupt();
                else axes[i].Update(measured[i], controls[i], craft.UpsetByShift[i], craft.StepLength, mayLearn);
            }
        }
        lastRate = craft.Rate;
    }
}
