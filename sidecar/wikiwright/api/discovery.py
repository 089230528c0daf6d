"""Finds the modules of a package, so that adding an operation or a command is adding a file."""

import importlib
import os
from types import ModuleType


def module_names(package: ModuleType) -> list[str]:
    """Without importing them. `pkgutil` would cost every command 10 ms."""
    names = (name.removesuffix(".py") for name in os.listdir(package.__path__[0]))
    return sorted(name for name in names if name.isidentifier() and not name.startswith("_"))


def modules_of(package: ModuleType) -> list[ModuleType]:
    return [importlib.import_module(f"{package.__name__}.{n}") for n in module_names(package)]
