"""The command line: each module in `commands` adds its commands with `register(app)`.

Command modules import workflows inside their functions, so that --help starts at once.
"""

import io
import pkgutil
import signal
import sys
from importlib import import_module

import typer

from grader_audit.cases.errors import InputError
from grader_audit.cli import commands
from grader_audit.graders import collector


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None)
    app.pretty_exceptions_enable = False
    app.callback(help="Find out whether a grader can be trusted.")(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    collector.collect_rarely()
    collector.skip_collection_at_exit()
    # Ending by an exception lets each command stop its child processes and remove half-written files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Under nohup it is ignored, and stays so.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app()(prog_name="grader-audit")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
