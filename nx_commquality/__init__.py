"""How good are these communities? Quality scores and comparisons for NetworkX."""

# NetworkX imports this package before `nx.Graph` exists, to ask what the backend offers.
# So nothing loads until a name is used. The public names are listed in `api`.
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        api = import_module(".api", __name__)
        if name != "__all__" and name not in api.__all__:
            advice = import_module(".foreign_names", __name__).advice(name, api.__all__)
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}{advice}")
        globals()[name] = value = getattr(api, name)
        return value

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
