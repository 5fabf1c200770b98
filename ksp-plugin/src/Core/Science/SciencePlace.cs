using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Science;

/// <summary>Where a vessel is, as far as an experiment can tell.</summary>
/// <param name="Biome">Null at a body that has none.</param>
public sealed record SciencePlace(Body Body, ScienceSituation Situation, string? Biome)
{
    public static IReadOnlyList<ScienceSituation> Situations { get; } =
        [.. Enum.GetValues(typeof(ScienceSituation)).Cast<ScienceSituation>()];

    public bool IsOnGround => Situation is ScienceSituation.SrfLanded or ScienceSituation.SrfSplashed;

    /// <param name="state">Of the active vessel.</param>
    public static SciencePlace Of(IScience science, VesselState state)
    {
        var body = state.Body;
        var (latitude, longitude) = body.CoordinatesOf(state.Position, state.Ut);
        var biome = (state.IsOnGround ? science.SiteBiome : null) ?? science.BiomeAt(body, latitude, longitude);
        if (!state.IsOnGround) return new(body, science.ScienceOf(body).SituationAt(body, state.Altitude), biome);
        var isAfloat = state.Situation == Wire.Situation.Splashed;
        return new(body, isAfloat ? ScienceSituation.SrfSplashed : ScienceSituation.SrfLanded, biome);
    }

    public override string ToString() => $"{Body.Name} {Situation} {Biome}".TrimEnd();
}
