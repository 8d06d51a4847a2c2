"""Drivers for buttons, lights and a buzzer, on a Raspberry Pi or the simulator. No game code."""
