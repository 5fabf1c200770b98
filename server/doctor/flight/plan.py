"""The test flight: each probe in its order, with where it starts and where it leaves the flight."""

from server.doctor.flight.flight import Place, Probe
from server.doctor.flight.probes import (
    center,
    descent,
    docking,
    editor,
    hops,
    orbital,
    rehearsal,
    rig,
    saves,
    science,
    screen,
    wheels,
)

# Real minutes in a game that keeps up with real time, loading screens included.
USUAL_MINUTES = 25

PROBES = (
    Probe("rules", center.rules, Place.SPACE_CENTER, Place.SPACE_CENTER),
    Probe("catalogue", center.catalogue, Place.SPACE_CENTER, Place.SPACE_CENTER),
    Probe("clock", center.clock, Place.SPACE_CENTER, Place.SPACE_CENTER),
    Probe("editor", editor.floor, Place.EDITOR, Place.EDITOR),
    Probe("build", editor.roll_out, Place.EDITOR, Place.PAD),
    Probe("mass", hops.on_pad, Place.PAD, Place.PAD),
    Probe("screen", screen.picture, Place.PAD, Place.PAD),
    Probe("science", science.on_pad, Place.PAD, Place.PAD),
    Probe("thrust", hops.thrust, Place.PAD, Place.CLIMBING),
    Probe("pitch", hops.pitch, Place.CLIMBING, Place.LEANING),
    Probe("revert", saves.revert, Place.LEANING, Place.PAD),
    Probe("yaw", hops.yaw, Place.CLIMBING, Place.LEANING),
    Probe("roll", hops.roll, Place.LEANING, Place.LEANING),
    Probe("torque", hops.fins, Place.LEANING, None),
    Probe("rehearsal", rehearsal.ascent, Place.PAD, Place.PAD),
    Probe("ascent", orbital.ascent, Place.PAD, Place.ORBIT),
    Probe("ports", docking.port_pose, Place.ORBIT, Place.ORBIT),
    Probe("pause", orbital.pause, Place.ORBIT, Place.ORBIT),
    Probe("node", orbital.node, Place.ORBIT, Place.ORBIT),
    Probe("warp", orbital.warp, Place.ORBIT, Place.ORBIT),
    Probe("science", science.under_warp, Place.ORBIT, Place.ORBIT),
    Probe("restore", saves.restore, Place.ORBIT, Place.ORBIT),
    Probe("sphere", orbital.sphere, Place.ORBIT, None),
    Probe("undock", docking.separate, Place.ORBIT, Place.APART),
    Probe("dock", docking.dock, Place.APART, Place.DOCKED),
    Probe("undock", docking.undock, Place.DOCKED, None),
    Probe("landing", descent.from_orbit, Place.APART, Place.LANDED),
    Probe("landing", descent.from_hop, Place.LEANING, Place.LANDED, is_spare=True),
    Probe("recover", descent.recover, Place.LANDED, Place.SPACE_CENTER),
    Probe("rig", rig.roll_out, Place.EDITOR, Place.RIG),
    Probe("gear", rig.gear, Place.RIG, Place.RIG),
    Probe("pump", rig.pump, Place.RIG, Place.RIG),
    Probe("unloaded", rig.unloaded, Place.RIG, Place.SPACE_CENTER),
    Probe("wheels", wheels.roll, Place.EDITOR, None),
    Probe("load", saves.save_and_load, Place.SPACE_CENTER, Place.SPACE_CENTER),
)
