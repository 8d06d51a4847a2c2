"""The manual, followed on a real Linux kernel. See docs/programmers/development.md."""
