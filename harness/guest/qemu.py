"""The hardware under the guest: one processor, a card, sound, serial ports and no network card."""

from dataclasses import dataclass

_KERNEL_WORDS = [
    # Linux takes one serial console, and cmdline.txt names it. This is a second way out.
    "earlyprintk=serial,ttyS1,115200,keep",
    "loglevel=4",
    # The rest only make the boot shorter.
    *("mitigations=off", "nokaslr", "no_timer_check", "cryptomgr.notests", "rodata=off"),
    *("audit=0", "lsm=capability", "pty.legacy_count=0", "i8042.noaux"),
    "initcall_blacklist=jent_mod_init,trace_eval_init,tracer_init_tracefs,bpf_tcp_ca_kfunc_init",
]


@dataclass(frozen=True)
class Parts:
    """What is plugged in, besides the reference build."""

    sense_hat: bool = False
    usb_speaker: bool = False
    jack: bool = True
    hat_has_eeprom: bool = True
    radios: bool = False
    """The Pi's Wi-Fi, a phone and the home's router, all three inside the guest."""


SILENT = Parts(jack=False)
"""With no sound card, the game opens no audio stream, and the guest runs twice as fast."""


def command(firmware, parts, agent_socket, *, skip_idle_time):
    """To be run in the card's folder.

    The guest's clock counts 10⁹ instructions as a second, so a busy host slows it down but does
    not make it late. While the guest is idle its clock follows the host's, or else leaps ahead.
    """
    options = [
        ("-accel", "tcg"),
        ("-icount", f"shift=0,sleep={'off' if skip_idle_time else 'on'}"),
        ("-rtc", "clock=vm"),
        ("-cpu", "Nehalem"),
        ("-m", "512"),
        ("-nic", "none"),
        ("-display", "none"),
        ("-kernel", "vmlinuz"),
        ("-initrd", "initrd-and-firmware.img"),
        ("-append", " ".join([*firmware.kernel_words, *_KERNEL_WORDS])),
        ("-device", "virtio-rng-pci"),
        *_card(),
        *_ports(firmware, agent_socket),
        *_sound_cards(parts),
    ]
    words = [word for option in options for word in option]
    return ["qemu-system-x86_64", "-nodefaults", "-no-reboot", *words]


def _card():
    logged = "file.filename=card.img,log.filename=writes.log,log-sector-size=512"
    yield "-drive", f"driver=blklogwrites,{logged},if=virtio,cache=unsafe"


def _ports(firmware, agent_socket):
    yield "-debugcon", "file:wires.log"
    yield "-chardev", "file,id=console,path=console.log"
    yield "-device", "isa-serial,chardev=console,index=1"
    yield "-chardev", "file,id=header,path=serial0.log"
    if firmware.has_uart:
        yield "-device", "isa-serial,chardev=header,index=0"
    yield "-chardev", f"socket,id=agent,fd={agent_socket}"
    yield "-device", "virtio-serial"
    yield "-device", "virtserialport,chardev=agent,name=agent"


def _sound_cards(parts):
    if parts.jack:
        yield "-audiodev", "wav,id=jack,path=jack.wav"
        yield "-device", "ES1370,audiodev=jack"
    if parts.usb_speaker:
        yield "-audiodev", "wav,id=usb,path=usb.wav"
        yield "-device", "qemu-xhci"
        yield "-device", "usb-audio,audiodev=usb"
