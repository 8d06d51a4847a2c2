from functools import cache

import pytest

from harness.printing import printed


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    """Each kit is drawn once, for every test that reads it."""

    @cache
    def draw(board, paper, language, settings):
        options = ("--board", board, "--paper", paper, "--lang", language)
        return printed(tmp_path_factory.mktemp("kit"), *options, settings=settings)

    return lambda board="lagoon", paper="a4", language="en", settings="": draw(
        board, paper, language, settings
    )
