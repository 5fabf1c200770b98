"""The ids of parts that a design's steps name."""

POD = "pod"
CABIN = "cabin"
CORE = "core"
LANDER = "lander_"  # Goes before the ids of a separate lander's cabins.
LANDER_PORT = "lander_port"
SATELLITE_RELEASE = "satellite_release"
DRY_STAGE_RELEASE = "launcher_release"  # Under a stage that is launched dry.
FEED = "feed"  # The tank of an engine that is only carried.
CARRIED = "carried"  # A part that the request names.
