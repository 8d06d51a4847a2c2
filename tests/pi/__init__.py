"""The manual, followed on a real Linux kernel. See `make test-pi` in docs/test-pi.md."""
