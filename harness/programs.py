"""Outside programs that some tests need."""

import os
import shutil

import pytest


def require(program):
    """The path of `program`. Without it the test skips, except in CI, where it fails."""
    path = shutil.which(program)
    if path is None:
        reason = f"{program} is not installed"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return path
