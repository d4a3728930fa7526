from tests.judging.server import server  # noqa: F401
