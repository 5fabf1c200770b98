"""The unit of a number, by its name. A name means the same in every tool and step."""

_NAMES = {
    "metres": "altitude parking_altitude capture_altitude target_apoapsis target_periapsis distance",
    "m/s": "speed prograde normal radial keep_delta_v",
    "degrees": "latitude longitude inclination lan argument_of_periapsis heading angle max_angle_of_attack",
    "seconds": "timeout_s wait_s duration_s interval_s lease_s seconds period",
    "UT in seconds": "ut to_ut until_ut earliest_ut",
    "ms": "wait_ms",
    "tonnes": "payload_mass",
    "Pa": "max_q",
    "units": "amount",
}

UNIT_OF = {name: unit for unit, names in _NAMES.items() for name in names.split()}
