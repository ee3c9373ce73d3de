"""`uci-engine tree`."""

from contextlib import ExitStack
from pathlib import Path

import click


@click.command()
@click.argument("fen", metavar="[FEN]", nargs=-1)
@click.option("--leaves", metavar="3,12,8,...", help="The values of a made-up tree, in place of a position.")
@click.option(
    "--branching",
    type=click.IntRange(min=1),
    metavar="N",
    help="Children a node. For a position, only the N best-looking moves are kept.",
)
@click.option("--depth", type=click.IntRange(1, 12), help="Plies.  [default: what the leaves fill, or 2]")
@click.option(
    "--heuristic", metavar="FILE", help="Score a position's leaves with this file or built-in name."
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default="tree.html", help="The page.")
def command(
    fen: tuple[str, ...],
    leaves: str | None,
    branching: int | None,
    depth: int | None,
    heuristic: str | None,
    out: Path,
) -> None:
    """Step through minimax and alpha-beta on one tree, in a web page.

    The tree grows from FEN (by default the starting position), or is made of --leaves:

    \b
      uci-engine tree --leaves 3,12,8,2,4,6,14,5,2 --branching 3
      uci-engine tree "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - -" --depth 3 --branching 3
    """
    import chess

    from uci_engine.classic.rules import Evaluate
    from uci_engine.cli.progress import warn
    from uci_engine.formats.fen import read_fen
    from uci_engine.formats.files import write_atomically
    from uci_engine.formats.outputs import check_outputs
    from uci_engine.heuristics.loading import load_heuristic
    from uci_engine.study.tree_page import TreeStudy
    from uci_engine.study.trees import chess_tree, read_leaves, uniform_tree

    check_outputs([out], [])
    if leaves is not None:
        if fen or heuristic:
            raise click.UsageError(
                "--leaves goes with neither a FEN nor --heuristic; quote it if it has spaces."
            )
        root = uniform_tree(read_leaves(leaves), branching, depth)
        subject = f"A tree of depth {root.height()} and branching {len(root.children)}. Values are MAX's."
    else:
        board = chess.Board() if fen in ((), ("startpos",)) else read_fen(" ".join(fen), warn=warn)
        with ExitStack() as stack:
            evaluate: Evaluate
            if heuristic:
                evaluate = loaded = stack.enter_context(load_heuristic(heuristic))
                check_outputs([out], [loaded.path])
            else:
                from uci_engine.evaluation.evaluator import Evaluator
                from uci_engine.evaluation.weights import default_weights

                evaluate = Evaluator(default_weights())
            root = chess_tree(board, evaluate, branching, depth or 2)
        mover = chess.COLOR_NAMES[board.turn].title()
        subject = f"{board.fen()}. {mover} is MAX, and values are {mover}'s, in centipawns."

    study = TreeStudy(root)
    write_atomically(out, study.page(subject))
    for run in (study.minimax, study.alphabeta):
        value = run.value.replace("\N{MINUS SIGN}", "-")
        click.echo(f"{run.name + ':':<12}value {value}, {run.nodes} nodes, {run.leaves} leaves")
    click.echo(f"Wrote {click.format_filename(out)}")
