from pathlib import Path


def peak_megabytes(process="self"):
    """Peak resident memory, or 0 once the process has ended. `getrusage` counts its parent's."""
    status = Path(f"/proc/{process}/status").read_text()
    return int((status.partition("VmHWM:")[2] or "0").split()[0]) / 1024


def compare(what, ours, other, unit):
    print(f"  {what:<34}{ours:8.2f} / {other:7.2f} {unit:<3}{ours / other:6.2f}×")
