"""`uci-engine check-heuristic`."""

import click


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def command(files: tuple[str, ...]) -> None:
    """Check a heuristic for the usual slips, and time it.

    FILE is a Python file with evaluate(board), or the name of a built-in heuristic. It is run as code.
    The exit status is 1 if a slip is found.
    """
    from uci_engine.cli.progress import printable
    from uci_engine.heuristics.checks import Finding, check_heuristic
    from uci_engine.heuristics.loading import HeuristicError, load_heuristic

    slips = 0
    for file in files:
        click.echo(printable(file))
        try:
            with load_heuristic(file) as heuristic:
                findings = check_heuristic(heuristic)
        except HeuristicError as error:
            findings = [Finding("behaviour", False, str(error))]
        for finding in findings:
            mark = (
                click.style("ok  ", fg="green")
                if finding.passed
                else click.style("SLIP", fg="red", bold=True)
            )
            click.echo(f"  {mark}  {finding.topic:<9}  {printable(finding.text)}")
            slips += not finding.passed
    click.echo("No slips found." if not slips else f"{slips} slip{'s' * (slips > 1)} found.")
    if slips:
        raise SystemExit(1)
