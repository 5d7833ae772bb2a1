"""Imports a folder's modules, so that adding a view, card, tool or dialog is adding a file."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def modules_in(package: str) -> tuple[ModuleType, ...]:
    """Return every module in `package` and its subpackages."""
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return tuple(import_module(module.name) for module in found)
