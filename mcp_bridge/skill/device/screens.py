"""Draws an Echo's screen in APL. Nothing can be pressed: a touch proves nobody's identity."""

from functools import lru_cache
from itertools import groupby
from typing import Any

from ask_sdk_model.interfaces.alexa.presentation.apl import RenderDocumentDirective

from mcp_bridge.common import wording
from mcp_bridge.contract.household import HouseholdView, TaskView

PARCHMENT, INK, FAINT, TERRACOTTA, AMBER = "#FAF4E8", "#2B2118", "#66584A", "#A6431F", "#FBE3B0"
MOST_ROWS = 12
LONGEST_TEXT = 80

# APL reads markup in text, and "${" and a leading "@" as expressions.
_AS_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "&#36;", "@": "&#64;"})

Component = dict[str, Any]


def today(household: HouseholdView) -> RenderDocumentDirective:
    day = household.now.date()
    tasks = [
        task
        for task in household.tasks
        if task.state != "cancelled"
        and (task.start.date() == day if task.start else task.day in (None, day))
    ]
    tasks.sort(key=lambda task: (task.start is None, task.start or household.now))
    rows = [_task(task) for task in tasks[:MOST_ROWS]] or [_text("Nothing is planned.", 30)]
    if len(tasks) > MOST_ROWS:
        rows.append(_text(f"And {len(tasks) - MOST_ROWS} more.", 24, FAINT))
    board = [
        _text(f"{household.me.name} · {day:%A}", 24, FAINT),
        _text("Today", 48, TERRACOTTA, fontWeight="700"),
        {"type": "Sequence", "width": "100%", "height": "60vh", "items": rows},
    ]
    if not (household.waiting and household.by_voice.has_page):
        return _screen("today", PARCHMENT, board)
    caption = f"{len(household.waiting)} waiting for you"
    return _screen("today", PARCHMENT, board, household.approval_url, caption)


def approval(url: str, title: str | None) -> RenderDocumentDirective:
    words = [
        _text("Waiting for you", 48, TERRACOTTA, fontWeight="700"),
        *([_text(title, 32, maxLines=3, spacing="16dp")] if title else []),
        _text("Only you can approve or accept, on your own page.", 28, spacing="16dp"),
        _text(url, 24, FAINT, spacing="16dp"),
    ]
    return _screen("approval", AMBER, words, url, "Scan with your phone")


def _task(task: TaskView) -> Component:
    at = task.start
    when = wording.clock(at) if at else "Any time"
    state = {"reported": "reported done", "done": "done"}.get(task.state, task.status)
    return {
        "type": "Container",
        "paddingTop": "14dp",
        "items": [
            _text(task.title, 30, maxLines=2),
            _text(" · ".join(filter(None, (when, task.owner, state))), 24, FAINT),
        ],
    }


def _text(text: str, size: int, colour: str = INK, **style: object) -> Component:
    shown = (text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…").translate(_AS_TEXT)
    return {"type": "Text", "text": shown, "fontSize": f"{size}dp", "color": colour, **style}


def _screen(
    token: str, background: str, words: list[Component], url: str | None = None, caption: str = ""
) -> RenderDocumentDirective:
    columns: list[Component] = [
        {"type": "Container", "width": "58vw" if url else "90vw", "items": words}
    ]
    document: dict[str, Any] = {"type": "APL", "version": "1.6", "theme": "light"}
    if url:
        code = {"type": "VectorGraphic", "source": "code", "scale": "best-fit"}
        items = [{**code, "width": "28vw", "height": "28vw"}, _text(caption, 24, spacing="8dp")]
        columns.append(
            {"type": "Container", "alignItems": "center", "paddingLeft": "24dp", "items": items}
        )
        document["graphics"] = {"code": qr_code(url)}
    page = {
        "type": "Container",
        "direction": "row",
        "alignItems": "center",
        "width": "100vw",
        "height": "100vh",
        "paddingLeft": "5vw",
        "paddingRight": "5vw",
        "items": columns,
    }
    document |= {"background": background, "mainTemplate": {"items": [page]}}
    return RenderDocumentDirective(token=token, document=document)


@lru_cache(maxsize=8)
def qr_code(url: str) -> dict[str, Any]:
    """Return the address as a QR code in vector graphics, so that Amazon has no image to fetch."""
    import segno  # Most Echos have no screen, and need not wait for this on a cold start.

    rows = [list(row) for row in segno.make_qr(url, error="m").matrix_iter()]
    strokes = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    size = len(rows)
    return {
        "type": "AVG",
        "version": "1.1",
        "width": size,
        "height": size,
        "items": [
            {"type": "path", "fill": "white", "pathData": f"M0 0h{size}v{size}h-{size}z"},
            {"type": "path", "fill": "black", "pathData": "".join(strokes)},
        ],
    }
