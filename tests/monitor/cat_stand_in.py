"""As much of Cheshire Cat 1.9.2 as an observer plugin meets: loading, hooks and a turn."""

import copy
import importlib
import inspect
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType, SimpleNamespace

PLUGINS = Path(__file__).resolve().parents[2] / "integrations" / "cheshire-cat"
PLUGIN = "sportello_observer"


@dataclass
class Hook:
    name: str
    priority: int
    function: object


def hook(name, priority=1):
    return lambda function: Hook(name, priority, function)


def plugin(function):
    return SimpleNamespace(name=function.__name__, function=function)


def _module(name, **members):
    module = ModuleType(name)
    vars(module).update({"__path__": []} | members)
    return module


class Cat:
    def __init__(self, monkeypatch, settings):
        self.settings, self.logged = settings, []
        log = SimpleNamespace(warning=self.logged.append, error=self.logged.append)
        for module in (
            _module("cat"),
            _module("cat.log", log=log),
            _module("cat.mad_hatter"),
            _module("cat.mad_hatter.decorators", hook=hook, plugin=plugin),
            _module("cat.plugins", __path__=[str(PLUGINS)]),
        ):
            monkeypatch.setitem(sys.modules, module.__name__, module)
        for name in [name for name in sys.modules if name.startswith("cat.plugins.")]:
            del sys.modules[name]
        self.modules = {
            file.stem: importlib.import_module(f"cat.plugins.{PLUGIN}.{file.stem}")
            for file in (PLUGINS / PLUGIN).glob("*.py")
        }
        members = [each for module in self.modules.values() for each in vars(module).values()]
        self.hooks = [each for each in members if isinstance(each, Hook)]
        self.user_id, self.working_memory, self.mad_hatter = "anna", SimpleNamespace(), self

    def get_plugin(self):
        assert PLUGIN in inspect.stack()[1].filename, "only a plugin's own file may ask"
        return SimpleNamespace(load_settings=lambda: dict(self.settings))

    def add_hook(self, name, priority, function):
        self.hooks.append(Hook(name, priority, function))

    def _pipe(self, name, value):
        for each in sorted(self.hooks, key=lambda each: -each.priority):
            if each.name == name:
                result = each.function(copy.deepcopy(value), cat=self)
                value = value if result is None else result
        return value

    def turn(self, text, answer="An answer.", documents=(), steps=(), crashes=False):
        """Returns what the person gets."""
        self.working_memory.user_message_json = SimpleNamespace(text=text)
        reply = self._pipe("fast_reply", {})
        if not isinstance(reply, dict) or "output" in reply:
            return reply["output"] if isinstance(reply, dict) else reply.text
        if crashes:
            return None
        why = SimpleNamespace(memory={"declarative": [*documents]}, intermediate_steps=[*steps])
        return self._pipe("before_cat_sends_message", SimpleNamespace(text=answer, why=why)).text
