"""Describes to the page what is printed on the lid. It is slow to import."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.cells import cell_name
from companion.config.schema import Settings
from companion.games.kit import lid_for
from companion.games.sirene.board_file import BUILT_IN, built_in_board
from companion.printing import palette
from companion.printing.lid import arcs
from companion.printing.parts import Parts
from companion.view.picture import Picture
from hardware.wiring import SENSE_HAT, Wiring

_PICTURE_SIDE = 8


def describe_lid(settings: Settings, wiring: Wiring, buttons: Iterable[str]) -> dict[str, object]:
    """Return the parts of this build, with what `companion print` would put round them."""
    size, ring = wiring.matrix_size, wiring.ring_size
    lid = lid_for(built_in_board(BUILT_IN[0]), replace(Parts.of(settings), matrix_size=size))
    # Each outlined cell, as the column and row of its first LED, and its side in LEDs.
    cells = [
        (at[0] % size, at[0] // size, at[-1] % size - at[0] % size + 1) for at in lid.cells.values()
    ]
    middles = sorted({x + side / 2 for x, _, side in cells})
    if lid.names_each_led:
        middles = [led + 0.5 for led in range(size)]
    return {
        "hat": wiring.build == SENSE_HAT,
        "round": wiring.monochrome,
        "size": size,
        "ring": ring,
        "buttons": {
            name: _css(palette.BUTTONS[name]) if name in palette.BUTTONS else None
            for name in buttons
        },
        "cells": cells,
        "names": [(at, *cell_name(number, number)) for number, at in enumerate(middles)],
        "bands": {side: _patch(*band) for side, band in lid.bands.items()},
        "sectors": [
            {"start": start, "end": end} | _patch(palette.printed(face.colour), face.picture)
            for face, start, end in (arcs(lid.spinner, ring) if ring else ())
        ],
        "findings": [
            {"arrow": each.arrow, "pixels": _pixels(each.picture)}
            for _, findings in lid.reports
            for each in findings
            if each.arrow in palette.BUTTONS and each.picture
        ],
    }


def _patch(shade: int, picture: Picture) -> dict[str, object]:
    """A coloured ground, with the picture's silhouette in a colour that shows on it."""
    ink = _css(palette.legible_on(shade))
    pixels = [ink if any(each.mono) else None for each in picture.draw(_PICTURE_SIDE).inks]
    return {"shade": _css(shade), "ink": ink, "pixels": pixels}


def _pixels(picture: Picture) -> list[str | None]:
    colours = (max(ink.colours) for ink in picture.draw(_PICTURE_SIDE).inks)
    return [_css(palette.as_led(colour)) if colour else None for colour in colours]


def _css(colour: int) -> str:
    return f"#{colour:06x}"
