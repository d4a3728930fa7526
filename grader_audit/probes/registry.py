"""The styles and faults that probes are made from."""


def fault_names() -> list[str]:
    return ["empty"]
