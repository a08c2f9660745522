"""Modules that load when they are first used, so that help and the first screen need no pandas."""

import sys
from importlib import import_module
from importlib.util import find_spec
from threading import RLock
from types import ModuleType

# Two workers that import pandas at once can each see it half loaded.
_loading = RLock()


def load_on_use(package: str) -> None:
    """`from package import module` then costs nothing until something in the module is asked for.

    `importlib.util.LazyLoader` would do, but it is not safe in threads before Python 3.11.9.
    """

    def deferred(name: str) -> object:
        if name.startswith("__") or not find_spec(f"{package}.{name}"):
            raise AttributeError(name)
        return _Deferred(f"{package}.{name}")

    vars(sys.modules[package])["__getattr__"] = deferred


class _Deferred:
    def __init__(self, module: str) -> None:
        object.__setattr__(self, "module", module)

    def __getattribute__(self, name: str) -> object:
        return getattr(_loaded(self), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(_loaded(self), name, value)


def _loaded(deferred: _Deferred) -> ModuleType:
    with _loading:
        return import_module(object.__getattribute__(deferred, "module"))
