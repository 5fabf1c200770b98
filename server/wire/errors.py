"""Every code with which Core refuses a request. Each is also a member of Core's `ErrorCode`."""

from typing import get_args

from server.wire.guidance import FailureCause

_BY_SUBJECT = {
    "HTTP": "bad_request unauthorized forbidden not_found wrong_method length_required too_large bridge_busy",
    "any command": "unknown_command invalid_argument confirm_required not_allowed_in_batch expired game_restarted "
    "internal_error withheld",
    "scenes": "wrong_scene scene_not_ready game_paused cannot_leave_flight cannot_revert no_screen",
    "files": "file_not_found file_error newer_format bad_scenario",
    "saves": "unknown_save bad_save save_exists save_not_allowed cannot_save no_save_folder unknown_checkpoint "
    "checkpoint_damaged checkpoint_changed save_in_use",
    "missions": "mission_owned mission_stopped lease_lost mission_due unknown_mission too_many_missions",
    "careers": "nodes_locked action_groups_locked transfer_locked crew_unavailable wrong_game_mode cannot_afford "
    "unknown_tech tech_locked already_done crew_limit career_unchanged unknown_contract contract_limit "
    "wrong_contract_state conditions_unmet",
    "craft": "unknown_part unknown_part_id unknown_node unknown_resource unknown_category duplicate_id disconnected "
    "cycle invalid_attachment node_occupied fairing_too_small too_many_parts too_many_stages unstorable_text "
    "unknown_variant unknown_engine_mode missing_parts bad_craft_file",
    "the editor": "editor_busy empty_craft unknown_job build_failed build_interrupted nothing_to_undo unknown_craft "
    "craft_exists invalid_craft unflyable_craft launch_blocked",
    "flight": "not_commandable on_rails cannot_warp no_stage_left staging_not_ready sas_mode_unavailable "
    "not_recoverable",
    "parts' menus": "unknown_action ambiguous_action unknown_field ambiguous_field field_read_only",
    "science": "unknown_experiment cannot_run cannot_transmit cannot_collect cannot_reset no_lab",
    "the fleet": "unknown_body unknown_vessel ambiguous_vessel not_docked undock_failed not_transferable tank_locked "
    "transfer_too_large unknown_kerbal no_free_seat ambiguous_part_id",
    "kerbals outside": "eva_locked flags_locked cannot_exit hatch_blocked not_outside no_way_back no_flag",
    "mining": "cannot_scan",
    "guidance": "guidance_running invalid_target not_enough_delta_v no_node too_many_nodes node_refused no_free_port "
    "not_a_docking_port cannot_drive",
}

# A failure that guidance foresees is refused under the name of its cause, but for `not_enough_delta_v`.
_FORESEEN = [cause for cause in get_args(FailureCause) if cause != "out_of_fuel"]

ERROR_CODES = (*" ".join(_BY_SUBJECT.values()).split(), *_FORESEEN)
