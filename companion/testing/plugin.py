"""The pytest fixture `simulated_box`. pytest finds it through an entry point."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from companion.testing.simulated_box import SimulatedBox

_BOXES = pytest.StashKey[tuple[pytest.TempPathFactory, list["SimulatedBox"]]]()
BoxFactory = Callable[..., "SimulatedBox"]
"""The type of the `simulated_box` fixture."""


def pytest_configure(config: pytest.Config) -> None:
    """Silence luma's warning about `getdata`, which our bound on Pillow takes care of."""
    config.addinivalue_line("filterwarnings", r"ignore:Image.Image.getdata::luma\.")


@pytest.fixture
def simulated_box(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[BoxFactory]:
    """Give a function that opens a `SimulatedBox`. Each box is closed after the test."""
    from companion.testing.simulated_box import SimulatedBox

    boxes: list[SimulatedBox] = []
    request.node.stash[_BOXES] = tmp_path_factory, boxes
    with ExitStack() as opened:

        def open_box(*arguments: str | Path, settings: str = "") -> SimulatedBox:
            boxes.append(opened.enter_context(SimulatedBox(*arguments, settings=settings)))
            return boxes[-1]

        yield open_box


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Add each box's screen, and a picture of its lights, to a failed test's report."""
    report = yield
    if report.failed and report.when == "call" and _BOXES in item.stash:
        folders, boxes = item.stash[_BOXES]
        for box in boxes:
            file = folders.mktemp("box") / "lights.png"
            box.picture().save(file)
            lines = [*box.now["text"], f"The lights: {file}"]
            report.sections.append(("simulated box", "\n".join(lines)))
    return report
