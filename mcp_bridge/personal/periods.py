"""Arithmetic on stretches of time. Results are in order, and never touch one another."""

from collections.abc import Iterable

from mcp_bridge.personal.ics import Period


def within(window: Period, periods: Iterable[Period]) -> list[Period]:
    """Return the parts of `window` that any of `periods` covers."""
    merged: list[Period] = []
    for start, end in sorted(periods):
        start, end = max(start, window.start), min(end, window.end)
        if start >= end:
            continue
        if merged and start <= merged[-1].end:
            merged[-1] = Period(merged[-1].start, max(end, merged[-1].end))
        else:
            merged.append(Period(start, end))
    return merged


def outside(window: Period, periods: Iterable[Period]) -> list[Period]:
    """Return the parts of `window` that none of `periods` covers."""
    edges = [window.start, *(edge for period in within(window, periods) for edge in period)]
    gaps = zip(edges[::2], [*edges[1::2], window.end], strict=True)
    return [Period(start, end) for start, end in gaps if start < end]
