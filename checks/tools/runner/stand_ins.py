"""What a conftest.py gets in place of pytest and of the objects that pytest would hand it."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, NoReturn


class Inert:
    """Stands for any object of pytest's that does not matter here. As a decorator it changes nothing."""

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return args[0] if len(args) == 1 and inspect.isfunction(args[0]) else self

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> Iterator[Any]:
        return iter(())


class Options:
    """Has each command-line option's default as an attribute."""

    def __getattr__(self, name: str) -> bool:
        return "doctest" in name


class Config(Inert):
    """Plays the parser that options are declared to, the configuration, and whatever leads to either."""

    def __init__(self) -> None:
        self.option = Options()
        self.settings: dict[str, Any] = {}

    def addoption(self, *flags: str, **how: Any) -> None:
        default = how.get("default", {"store_true": False, "store_false": True}.get(how.get("action", "")))
        if isinstance(default, str) and callable(how.get("type")):
            default = how["type"](default)
        for name in filter(None, (*flags, how.get("dest"))):
            setattr(self.option, attribute_for(name), default)

    def addini(self, name: str, help: str = "", type: str | None = None, default: Any = "") -> None:
        self.settings[name] = default

    def getoption(self, name: str, default: Any = None, **kwargs: Any) -> Any:
        return "doctest" in name or vars(self.option).get(attribute_for(name), default)

    getvalue = getoption

    def getini(self, name: str) -> Any:
        return self.settings.get(name, self)


def attribute_for(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


class Pytest(ModuleType):
    """Collects fixtures. The project's modules may keep it too, so the rest is the real pytest's."""

    def __init__(self) -> None:
        super().__init__("pytest")
        self.fixtures: dict[str, Callable[..., Any]] = {}
        self.automatic: list[str] = []
        self.mark = self.param = self.hookimpl = Inert()
        self.real: ModuleType | None = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__version__":
            raise AttributeError(name)
        try:
            return getattr(self.real_pytest(), name)
        except ImportError:
            # Only its use fails, so that `from pytest import approx, fixture` still gives the second.
            return lack_pytest

    def real_pytest(self) -> ModuleType:
        if sys.modules.get("pytest") is not self:
            return importlib.import_module("pytest")
        if self.real is None:
            del sys.modules["pytest"]
            try:
                self.real = importlib.import_module("pytest")
            finally:
                sys.modules["pytest"] = self
        return self.real

    def fixture(self, function: Any = None, **options: Any) -> Any:
        def register(body: Callable[..., Any]) -> Callable[..., Any]:
            name = options.get("name") or body.__name__
            self.fixtures[name] = body
            if options.get("autouse"):
                self.automatic.append(name)
            return body

        return register if function is None else register(function)

    def importorskip(self, name: str, *args: Any, **kwargs: Any) -> ModuleType:
        return importlib.import_module(name)

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        self.real = sys.modules.get("pytest")
        sys.modules["pytest"] = self
        try:
            yield
        finally:
            sys.modules.pop("pytest", None)
            if self.real is not None:
                sys.modules["pytest"] = self.real


def lack_pytest(*args: Any, **kwargs: Any) -> NoReturn:
    raise ModuleNotFoundError("No module named 'pytest'", name="pytest")
