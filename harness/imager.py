"""Raspberry Pi Imager's rules for a manifest."""

from datetime import date


def check_manifest(manifest):
    """What the Imager's doc/json-schema/os-list-schema.json asks of the keys that we write."""
    assert manifest.keys() == {"imager", "os_list"}
    assert manifest["imager"].keys() == {"devices"}
    devices, (system,) = manifest["imager"]["devices"], manifest["os_list"]
    for device in devices:
        assert [type(device[key]) for key in ("name", "description", "tags")] == [str, str, list]
    for key in ("name", "description", "icon", "url", "extract_sha256", "release_date"):
        assert type(system[key]) is str
    assert type(system["extract_size"]) is type(system["image_download_size"]) is int
    assert date.fromisoformat(system["release_date"])
    assert system["init_format"] == "cloudinit-rpi"
    assert system["devices"] == sorted({tag for device in devices for tag in device["tags"]})
