"""Finds views and cards, so that adding one means adding a file and nothing else."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def modules_in(package: str) -> tuple[ModuleType, ...]:
    found = pkgutil.iter_modules(import_module(package).__path__)
    return tuple(import_module(f"{package}.{module.name}") for module in found)
