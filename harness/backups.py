"""A box with no table, that can be backed up and restored, and archives of every kind."""

import io
import tarfile
import zipfile

from companion import backup
from companion.config.options import RunOptions
from companion.config.store import SettingsStore
from harness.rig import ENGLISH
from harness.saves import readable_games


class Box:
    def __init__(self, home, store):
        self.home, self.data, self.store = home, home / "data", store
        home.mkdir(exist_ok=True)
        if not (path := home / "settings.toml").exists():
            path.write_text("# Ours.\nsound.volume = 0.9\n")
        self.settings = SettingsStore(RunOptions(config=path))

    def backup(self):
        backup.write_backup(content := io.BytesIO(), self.store, self.settings)
        return content.getvalue()

    def restore(self, content):
        news = backup.restore_backup(io.BytesIO(content), self.store, self.settings)
        return " ".join(map(ENGLISH, news))

    def add_board(self, name, content, listed=True):
        (self.home / "boards").mkdir(exist_ok=True)
        (self.home / "boards" / name).write_bytes(content)
        if listed and f"boards/{name}" not in (entries := self.settings.current.boards):
            self.settings.change({"boards": [*entries, f"boards/{name}"]})

    def boards(self):
        return {path.name: path.read_bytes() for path in self.home.glob("boards/*.toml")}

    def state(self):
        settings = (self.home / "settings.toml").read_text()
        return (
            readable_games(self.data),
            self.boards(),
            settings,
            self.store.preferences(),
            self.store.roster,
        )


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in members.items():
            archive.writestr(name, each)
    return content.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        for name, each in members.items():
            (info := tarfile.TarInfo(name)).size = len(each)
            archive.addfile(info, io.BytesIO(each))
    return content.getvalue()
