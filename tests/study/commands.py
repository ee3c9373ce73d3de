"""Running a subcommand as a user does, in the test's own process."""

from click.testing import CliRunner

from uci_engine.cli.group import commands


def run(*arguments, status=0):
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output
