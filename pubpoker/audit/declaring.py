import pkgutil
from importlib import import_module
from types import ModuleType


def declare_actions(services: ModuleType) -> None:
    """Import an app's services. Each declares its actions, and the trail must know them all."""
    for module in pkgutil.iter_modules(services.__path__, f"{services.__name__}."):
        import_module(module.name)
