import sys

import pytest

from envlight.hooks import registry


@pytest.fixture
def add_site(monkeypatch):
    """Puts a folder of installed packages on the path, with a registry that has looked at nothing yet."""
    folders = []

    def forget():
        for cached in (registry.installed_hooks, registry.find_sample, registry._entries, registry._all_entries):
            cached.cache_clear()

    def add(folder):
        folders.append(folder)
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setattr(registry, "_broken", {})
        forget()

    yield add
    forget()
    for module in (file.stem for folder in folders for file in folder.glob("*.py")):
        sys.modules.pop(module, None)
