"""Writes files so that they survive a power cut."""

import os
from pathlib import Path


def put_in_place(draft: Path, target: Path) -> None:
    """Move a file or folder to `target`, so that a crash leaves all of it there or none."""
    for path in (*draft.glob("*"), draft) if draft.is_dir() else (draft,):
        flush(path)
    draft.replace(target)
    flush(target.parent)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
