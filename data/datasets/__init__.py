"""Built-in data. Each module here lists its datasets in `DATASETS`."""

import pkgutil
from functools import cache
from importlib import import_module

from .dataset import Dataset

__all__ = ["Dataset", "datasets"]


@cache
def datasets() -> dict[str, Dataset]:
    """All of them by id: the generators, the measured tables, then each topic's own."""
    found = [module.name for module in pkgutil.iter_modules(__path__) if module.name != "dataset"]
    modules = (import_module(f".{name}", __name__) for name in dict.fromkeys(["generators", "measured", *found]))
    return {dataset.id: dataset for module in modules for dataset in module.DATASETS}
