"""Python's cycle collector, in the processes that are the tool's own. No library call may tune it."""

import atexit
import gc

# Above the objects that a megabyte of prose is read into.
THRESHOLD = 500_000


def collect_rarely() -> None:
    """Imports and long answers make many objects that stay alive, which it would keep rescanning."""
    gc.set_threshold(THRESHOLD)


def _freeze() -> None:
    gc.freeze()


def skip_collection_at_exit() -> None:
    """Taking the imported libraries apart, object by object, would add 0.4 s to an audit."""
    atexit.register(_freeze)


def keep_collection_at_exit() -> None:
    """For when a user's code joins the process: a file that it leaves open is flushed only then."""
    atexit.unregister(_freeze)
