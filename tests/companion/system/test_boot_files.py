import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.system import cmdline_txt, config_txt
from companion.system.config_txt import OTHER, model_of
from harness.stand_in_os import CMDLINE, CONFIG, FIRST_CMDLINE

WANTED = ["dtparam=spi=on", "core_freq=500"]
SPI, CLOCK = WANTED


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("#dtparam=spi=on\ncore_freq_min=500", WANTED),
        ("dtparam=i2c_arm=on,spi\r\n core_freq=500 # steady\r\n", []),
        ("dtparam=spi=on\ncore_freq=500\ndtparam=spi=off\ncore_freq=250", WANTED),
        ("[pi5]\ndtparam=spi=on\n[pi4]\ncore_freq=500", [SPI]),
        ("[pi400]\ncore_freq=500\n[all]\ndtparam=spi=on", [CLOCK]),
        ("[none]\n[pi4]\ncore_freq=500\n[all]\ndtparam=spi=true", [CLOCK]),
        ("[gpio4=1]\ndtparam=spi=on\ncore_freq=500", WANTED),
        ("include extra.txt\ninclude missing.txt", [SPI]),
    ],
)
def test_the_config_is_read_as_the_firmware_reads_it(system, text, lacking):
    system.write("boot/firmware/extra.txt", "core_freq=500\ninclude extra.txt")
    assert config_txt.lacking(system.root, model_of(system.root), WANTED, text) == lacking


def test_any_config_gets_its_lines_once_and_can_be_restored(system):
    root, model = system.root, model_of(system.root)
    lines = [*WANTED, "core_freq=1", "dtparam=spi=off", "[pi5]", "[none]", "[all]", "", "# é"]

    @settings(derandomize=True, max_examples=150, deadline=None, database=None)
    @given(st.lists(st.sampled_from(lines)), st.sampled_from(["\n", "\r\n"]))
    def holds(chosen, newline):
        text = "".join(line + newline for line in chosen)
        new = config_txt.with_lines(root, model, WANTED, text)
        assert config_txt.lacking(root, model, WANTED, new) == []
        assert config_txt.with_lines(root, model, WANTED, new) == new
        assert config_txt.without_block(new) == text

    holds()


def test_the_block_moves_below_a_line_that_overrides_it(system):
    system.set_up()
    system.write(CONFIG, system.read(CONFIG) + "core_freq=550\n")
    system.set_up()
    assert "core_freq=500\n" in system.read(CONFIG).partition("core_freq=550\n")[2]
    assert system.read(CONFIG).count("core_freq=500") == 1


def test_removing_the_block_leaves_later_lines_in_force(system):
    text = config_txt.with_lines(system.root, OTHER, WANTED, "[cm4]\notg_mode=1") + "quiet=1\n"
    assert config_txt.without_block(text) == "[cm4]\notg_mode=1\n[all]\nquiet=1\n"


def test_a_block_with_no_end_never_swallows_the_user_s_lines(system):
    block = config_txt.with_lines(system.root, OTHER, [SPI], "")
    damaged = block.rpartition("# End")[0] + "mine=1\n"
    again = config_txt.with_lines(system.root, OTHER, WANTED, damaged)
    assert config_txt.without_block(again) == damaged


def test_bytes_that_are_not_utf_8_are_kept(system):
    system.write(CONFIG, b"# r\xe9glages \x1b[2J\r\n")
    system.run("setup", "--yes")
    assert (system.root / CONFIG).read_bytes().startswith(b"# r\xe9glages \x1b[2J\r\n# Tabletop")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("rootwait", "rootwait spidev.bufsiz=32768"),
        ("spidev.bufsiz=65536 rootwait\n", "spidev.bufsiz=65536 rootwait\n"),
        ("spidev.bufsiz=65536 a spidev.bufsiz=64\r\n# b\r\n", "a spidev.bufsiz=32768\r\n# b\r\n"),
    ],
)
def test_the_buffer_grows_only_if_it_must_and_on_the_first_line(before, after):
    assert cmdline_txt.with_spi_buffer(before, 7200) == after
    assert cmdline_txt.restored(after, before) == before


def test_only_the_header_s_console_is_removed():
    others = "console=ttyAMA10,115200 console=ttyGS0 console=tty1"
    assert cmdline_txt.without_serial_console(f"console=ttyAMA0,9600 {others}") == others


def test_a_buffer_that_the_user_chose_since_is_kept():
    theirs = FIRST_CMDLINE.replace("\n", " spidev.bufsiz=65536\n")
    assert cmdline_txt.restored(theirs, FIRST_CMDLINE) == theirs


@pytest.mark.parametrize(
    ("name", "filters"),
    [
        ("Zero 2 Rev 1.0", ("pi02", "pi0w", "pi0")),
        ("Zero W Rev 1.1", ()),
        ("3 Model B Plus Rev 1.3", ("pi3", "pi3+")),
        ("400 Rev 1.0", ("pi4", "pi400")),
        ("500 Rev 1.0", ("pi5", "pi500")),
    ],
)
def test_models_are_told_apart(system, name, filters):
    system.write("proc/device-tree/model", f"Raspberry Pi {name}\0")
    assert model_of(system.root).filters == filters


@pytest.mark.parametrize("name", [CONFIG, CMDLINE])
def test_undoing_adds_no_last_newline(system, name):
    system.write(name, system.read(name).rstrip())
    before = system.read(name)
    system.set_up("matrix.size = 16")
    system.run("setup", "--undo", "--yes")
    assert system.read(name) == before


@pytest.mark.parametrize(
    ("spoilt", "advice"),
    [
        ({CONFIG: ""}, f"sudo cp /{CONFIG}.before-companion /{CONFIG}"),
        ({CONFIG: "dtparam=au\0\0\0"}, "sudo cp"),
        ({CMDLINE: " spidev.bufsiz=32768"}, f"sudo cp /{CMDLINE}.before-companion /{CMDLINE}"),
        ({CMDLINE: "quiet\nroot=/dev/sda2"}, "sudo cp"),
        ({f"{CMDLINE}.before-companion": "ro\0\0"}, f"sudo rm /{CMDLINE}.before-companion"),
        ({CMDLINE: "", f"{CMDLINE}.before-companion": ""}, "root=PARTUUID=0a1b2c3d-02 fsck"),
        ({CONFIG: "", f"{CONFIG}.before-companion": ""}, "a fresh Raspberry Pi OS"),
    ],
)
def test_nothing_is_built_on_a_damaged_file_and_its_advice_is_given(system, spoilt, advice):
    for name in (CONFIG, CMDLINE):
        system.write(f"{name}.before-companion", system.read(name))
    for name, content in spoilt.items():
        system.write(name, content)
    for command in (["setup", "--yes"], ["setup", "--undo", "--yes"]):
        result = system.run(*command)
        assert (result.exit_code, system.changes()) == (2, [])
        assert advice in result.stderr


@pytest.mark.parametrize("name", [CONFIG, CMDLINE])
def test_a_backup_that_a_power_cut_emptied_is_made_again(system, name):
    before = system.read(name)
    system.write(f"{name}.before-companion", "")
    system.set_up("matrix.size = 16")
    assert system.read(f"{name}.before-companion") == before != system.read(name)
    system.run("setup", "--undo", "--yes")
    assert system.read(name) == before


@pytest.mark.parametrize("name", [CONFIG, CMDLINE])
def test_undoing_removes_an_emptied_backup_and_leaves_its_file(system, name):
    before = system.read(name)
    system.write(f"{name}.before-companion", "")
    assert system.run("setup", "--undo", "--yes").exit_code == 0
    assert system.read(name) == before
    assert not (system.root / f"{name}.before-companion").exists()
