"""Compares what the box gives today with what a release recorded."""


def has_all_of(found, expected):
    """Later versions may add fields."""
    if isinstance(expected, dict):
        return all(has_all_of(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return all(has_all_of(*pair) for pair in zip(found, expected, strict=True))
    assert found == expected
    return True
