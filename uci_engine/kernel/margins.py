"""The numbers that steer the search. They are data, so new values need no compile."""

PLY = 1024  # reductions are reckoned in fractions of a ply


class Margins:
    """Scores are centipawns; a name that ends in `_depth` is the deepest (or first) depth it applies to."""

    aspiration_window: int = 14
    aspiration_depth: int = 4

    reverse_futility_depth: int = 9
    reverse_futility_per_ply: int = 68
    reverse_futility_improving: int = 62
    razor_depth: int = 3
    razor_per_ply: int = 260
    null_move_depth: int = 3
    null_move_reduction: int = 4
    null_move_lead_per_ply: int = 180
    null_move_verify_depth: int = 12
    probcut_depth: int = 5
    probcut_margin: int = 190
    iir_depth: int = 4
    tempo_swing: int = 24  # what a sound move seems to lose, as the tempo changes sides
    regret_reduction: int = 3
    confirmed_reduction_gain: int = 90

    late_move_base: int = 3
    futility_depth: int = 8
    futility_base: int = 85
    futility_per_ply: int = 85
    history_pruning_depth: int = 4
    history_pruning_per_ply: int = 3500
    quiet_see: int = 24
    noisy_see: int = 95
    capture_futility_base: int = 140
    capture_futility_per_ply: int = 120
    quiescence_futility: int = 130

    singular_depth: int = 6
    singular_per_16_plies: int = 20
    double_extension: int = 18
    check_extension_depth: int = 3

    reduction_base: int = 820
    reduction_growth: int = 440
    reduction_noisy: int = 1100
    reduction_off_pv: int = 900
    reduction_cut_node: int = 1500
    reduction_not_improving: int = 800
    reduction_check: int = 900
    reduction_noisy_tt_move: int = 700
    reduction_easy_cuts: int = 700
    reduction_surprise: int = 8  # per centipawn of correction
    reduction_history: int = 115  # per 1024 of history
    deeper_margin: int = 45

    history_per_ply: int = 260
    history_most: int = 2200
    history_per_centipawn: int = 10
    unanswerable_depth: int = 4
    tablebase_depth: int = 6
    fade: int = 4  # a lead loses this many 1024ths for each ply towards the fifty-move rule
    correction_pawns: int = 50
    correction_pieces: int = 36
    correction_moves: int = 36
