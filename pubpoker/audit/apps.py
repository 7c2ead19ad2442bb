import pkgutil
from importlib import import_module

from django.apps import AppConfig, apps
from django.utils.module_loading import module_has_submodule


class AuditConfig(AppConfig):
    name = "pubpoker.audit"

    def ready(self) -> None:
        """Import every app's services, which declare the actions that the trail must know."""
        for app in apps.get_app_configs():
            if app.module and module_has_submodule(app.module, "services"):
                services = import_module(f"{app.name}.services")
                for module in pkgutil.iter_modules(getattr(services, "__path__", [])):
                    import_module(f"{services.__name__}.{module.name}")
