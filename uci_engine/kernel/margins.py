"""The numbers that steer the search. They are data, so new values need no compile."""

PLY = 1024  # reductions are reckoned in fractions of a ply


class Margins:
    """Scores are centipawns; a name that ends in `_depth` is the deepest (or first) depth it applies to."""

    aspiration_window: int = 9
    aspiration_depth: int = 4

    reverse_futility_depth: int = 9
    reverse_futility_per_ply: int = 62
    reverse_futility_improving: int = 50
    reverse_futility_surprise: int = 12  # 16ths of the correction
    reverse_futility_threat: int = 70  # added while a lesser man attacks one of the mover's pieces
    razor_depth: int = 3
    razor_per_ply: int = 280
    null_move_depth: int = 4
    null_move_margin: int = 175
    null_move_margin_per_ply: int = 18  # taken off
    null_move_reduction: int = 5
    null_move_lead_per_ply: int = 180
    null_move_verify_depth: int = 12
    probcut_depth: int = 5
    probcut_margin: int = 170
    probcut_tt_margin: int = 320
    iir_depth: int = 4
    iir_stale_plies: int = 4  # a TT move from a search this much shallower counts as none
    tt_surprise_depth: int = 5  # a cut-off that goes against the node's expected type is searched again
    tempo_swing: int = 24  # what a sound move seems to lose, as the tempo changes sides
    regret_reduction: int = 3
    confirmed_reduction_gain: int = 90

    late_move_base: int = 4
    late_move_growth: int = 10  # 8ths of the depth squared
    pruning_tt_pv: int = 500  # reduction taken off where the position has been on a PV, and added elsewhere
    futility_depth: int = 8
    futility_base: int = 50
    futility_per_ply: int = 69
    futility_history: int = 5  # per 1024 of history
    futility_attack: int = 16  # 16ths of what the attack on the enemy king is worth
    history_pruning_depth: int = 4
    history_pruning_per_ply: int = 6500
    quiet_see: int = 24
    noisy_see: int = 135
    noisy_see_history: int = 20  # per 1024 of history
    capture_futility_base: int = 180
    capture_futility_per_ply: int = 120
    quiescence_futility: int = 120
    quiescence_see: int = 20

    singular_depth: int = 5
    singular_per_16_plies: int = 17
    singular_tt_pv: int = 16  # added to that where the position has been on a PV
    double_extension: int = 16
    check_extension_depth: int = 3

    reduction_base: int = 900
    reduction_growth: int = 420
    reduction_noisy: int = 1080
    reduction_off_pv: int = 880
    reduction_cut_node: int = 1750
    reduction_not_improving: int = 1120
    reduction_check: int = 820
    reduction_root: int = 900
    reduction_singular_search: int = 900
    reduction_escape: int = 1200
    reduction_advanced_pawn: int = 1000
    reduction_noisy_tt_move: int = 700
    reduction_easy_cuts: int = 700
    reduction_surprise: int = 7  # per centipawn of correction
    reduction_history: int = 92  # per 1024 of history
    deeper_margin: int = 52

    history_per_ply: int = 440
    history_most: int = 2800
    history_malus: int = 19  # 16ths of the bonus
    history_malus_decay: int = 4  # each later move that failed is blamed less
    history_surprise: int = 40  # a score that is further above the static evaluation teaches more
    history_per_centipawn: int = 14
    unanswerable_depth: int = 4
    tablebase_depth: int = 6
    fade: int = 3  # a lead loses this many 1024ths for each ply towards the fifty-move rule
    correction_pawns: int = 47
    correction_pieces: int = 49
    correction_moves: int = 38
    correction_last_move: int = 28
