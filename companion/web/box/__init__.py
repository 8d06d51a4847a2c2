"""The simulated box in a browser, at /box. Only the simulator serves it."""
