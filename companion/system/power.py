"""The old home of `switch_off`, until run.py has switched."""

from companion.system.service import switch_off as switch_off
