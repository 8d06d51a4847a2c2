"""Former home of `find_sense_hat`, until its callers have switched."""

from hardware.sense_hat import find_sense_hat

__all__ = ["find_sense_hat"]
