"""A pretended Raspberry Pi 4 in QEMU, under a real Linux. It knows nothing of the games."""
