"""Files that must still be there, and whole, after a power cut."""

import os
from pathlib import Path


def put_in_place(draft: Path, target: Path) -> None:
    """Moves a file or folder so that it is there whole or not at all."""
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
