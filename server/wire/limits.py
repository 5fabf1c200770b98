"""Limits that the server and Core must agree on. Each is also a constant of Core's `WireLimits`."""

PROTOCOL = 1
FRAMES_PER_SECOND = 50
EVENT_RING_SIZE = 2048
MOST_BATCHED_COMMANDS = 32
# Each takes the game some tens of microseconds, so these fit in a frame's budget.
MOST_TERRAIN_PLACES = 64
# A biome is one read of a texture, which is far cheaper than a height.
MOST_BIOME_CELLS = 1600

MOST_NAMED_CREW = 64
# Characters.
LONGEST_CRAFT_NAME = 128
LONGEST_CRAFT_DESCRIPTION = 4000

# Degrees. Ground this level ends the search for a landing site from orbit.
LEVEL_SLOPE = 2.0
# Degrees. A lander that is falling onto ground this level does not divert.
GENTLE_SLOPE = 4.0
# Degrees. Tall landers tip on more, so a steeper place is warned of, and swapped for the flattest within SITE_LEEWAY.
STEEP_SLOPE = 8.0
# Metres.
SITE_LEEWAY = 30.0
# m/s that are worth paying to land an orbit sooner.
LANDING_LAP_COST = 5.0
# Laps of the low orbit that the ellipse may last, on which a lander turns its plane towards a site.
MOST_TURN_LAPS = 8
# Depths of the air. From a higher orbit a capsule falls through the top of the air too fast to correct its aim there.
HIGHEST_AIMED_ENTRY = 2.0
# The most of its speed that the stages under a lander take off before they are dropped.
CARRIER_SHARE = 0.7
# The local TWR under which those stages take no part in the braking, and are dropped as it begins.
LEAST_CARRIER_TWR = 1.3

# The share of the batteries' capacity that sending science always leaves.
SENDING_RESERVE = 0.1

# Metres that a kerbal walks at one go.
LONGEST_WALK = 2000.0

# Characters of a flag's plaque.
LONGEST_PLAQUE = 500

# Tonnes: a kerbal, 0.045, with a parachute and a full jetpack, 0.049.
KERBAL_MASS = 0.094

# kN, and the share of it that hovering may take. In stronger gravity a kerbal needs a ladder.
JETPACK_THRUST = 0.259
MOST_HOVER_SHARE = 0.85

# The phase in which a jetpack holds a kerbal beside a part.
HOVER_PHASE = "hovering"

# Metres that an aircraft keeps above the ground on its way, and the altitude at which it flies if none is given.
TERRAIN_CLEARANCE = 200.0
USUAL_FLIGHT_ALTITUDE = 3000.0

# Metres from the runway within which an aircraft that may land anywhere goes there.
NEAR_RUNWAY = 30_000.0

# In depths of the air: from a higher orbit, a glider first comes down to a low one, or its entry would be too hot.
HIGHEST_GLIDE_ORBIT = 2.0

# A name that every system takes for a save or a checkpoint.
FILE_NAME_PATTERN = r'(?i)(?!\.|(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$))[^<>:"/\\|?*{}\x00-\x1f]{1,64}(?<!\.)'

# The orbit that a survey for ore needs: the most degrees off polar, and its altitudes in metres and in radii.
SURVEY_TILT = 10
LOWEST_SURVEY = 25_000
LOWEST_SURVEY_RADII = 0.1
HIGHEST_SURVEY = 1_500_000
HIGHEST_SURVEY_RADII = 5

# Seconds for which an aircraft may be asked to hold a heading.
LONGEST_HOLD = 100_000

# The phase of an aircraft's hold that has no end, and gives way to any other guidance.
STANDING_HOLD = "hold"
