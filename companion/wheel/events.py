"""What a game's rules say of a spin."""

from companion.engine.position import Event


class Spun(Event, frozen=True):
    """The spinner stopped on a face."""

    face: str
