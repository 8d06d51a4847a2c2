"""The whole box, on mock pins and a virtual clock, for tests. See docs/programmers/testing.md.

`SimulatedBox` and the pytest fixture `simulated_box` are public. The modules here are not.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from companion.testing.simulated_box import SimulatedBox

__all__ = ["SimulatedBox"]


def __getattr__(name: str) -> Any:
    """Import `SimulatedBox` on first use, as pytest loads this package for every project."""
    if name != "SimulatedBox":
        raise AttributeError(name)
    from companion.testing.simulated_box import SimulatedBox

    return SimulatedBox
