"""The `family-relay` command. Each public module of this package is one subcommand."""

import importlib
import pkgutil
import warnings

import click


class _Subcommands(click.Group):
    """Imports a subcommand only when it runs, so that `busy` never waits for the solver."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in modules if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # Where an installer compiled no bytecode, the ASK SDK's docstrings warn by the hundred.
        warnings.filterwarnings("ignore", "invalid escape sequence", SyntaxWarning)
        module = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(cls=_Subcommands)
@click.version_option(package_name="family-relay")
def main() -> None:
    """Family Relay: ask by voice, approve on the page."""
