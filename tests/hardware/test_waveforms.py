"""The bus as a logic analyser would record it, read by sigrok and held against datasheets."""

import itertools
import math
import subprocess

import pytest

from harness import programs
from harness.frames import noise, undimmed, written

# The clock that feeds SPI0: Pi 5's own, then the core clocks that the other models are held at.
SOURCE_HZ = [200_000_000, 250_000_000, 400_000_000, 500_000_000]


def achieved_hz(source_hz, asked_hz):
    """Linux divides by the smallest even number that is not too fast."""
    return source_hz // (2 * math.ceil(source_hz / asked_hz / 2))


def bits(data):
    return [byte >> shift & 1 for byte in data for shift in range(7, -1, -1)]


def clocked(writes):
    """Samples of SPI mode 0: data on channel 0, clock on 1, and chip select (low) on 2."""
    samples = [4, 4]
    for write in writes:
        samples += [0, *(bit | clock for bit in bits(write) for clock in (0, 2)), 0, 4, 4]
    return samples


@pytest.fixture
def sigrok(tmp_path):
    program = programs.require("sigrok-cli")

    def decode(samples, rate, decoders, annotations):
        capture = tmp_path / "capture.bin"
        capture.write_bytes(bytes(samples))
        layout = f"binary:numchannels=3:samplerate={rate}"
        command = [program, "-i", capture, "-I", layout, "-P", decoders, "-A", annotations]
        output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
        return [line.split(": ", 1)[1] for line in output.stdout.splitlines()]

    return decode


@pytest.mark.parametrize("size", [8, 16])
def test_sigrok_reads_the_ws2812_colours(sigrok, size):
    wiring = undimmed(matrix_size=size)
    matrix, ring = noise(wiring)
    [write], hz = written(wiring, (matrix, ring))
    rate = achieved_hz(500_000_000, hz)
    colours = sigrok(bits(write), rate, "rgb_led_ws281x:din=0", "rgb_led_ws281x=rgb")
    assert colours == [f"#{colour:06x}" for colour in matrix + ring]


@pytest.mark.parametrize("source_hz", SOURCE_HZ)
def test_every_pi_divides_down_to_the_same_clock(source_hz):
    wiring = undimmed()
    _, hz = written(wiring, noise(wiring))
    assert achieved_hz(source_hz, hz) == 6_250_000


@pytest.mark.parametrize("source_hz", [*SOURCE_HZ, None])
def test_pulses_against_the_ws2812b_datasheets(source_hz):
    wiring = undimmed()
    [write], hz = written(wiring, noise(wiring))
    nanoseconds = 1e9 / (achieved_hz(source_hz, hz) if source_hz else hz)
    runs = [len(list(run)) * nanoseconds for _, run in itertools.groupby(bits(write))]
    before, *pulses, after = runs
    assert min(before, after) > 280_000  # the latest chips' reset; the first needed only 50 µs
    assert len(runs) == 1 + 2 * 24 * wiring.leds
    zero, one = sorted(set(zip(pulses[::2], pulses[1::2], strict=False)))
    assert zero == pytest.approx((400, 850), abs=150)
    assert one == pytest.approx((800, 450), abs=150)
    # The V5's limits, but for the low of a 1: it asks for 580 ns, which these bytes do not give.
    assert 220 <= zero[0] <= 380
    assert 580 <= zero[1] <= 1000
    assert 580 <= one[0] <= 1000


@pytest.mark.parametrize("size", [8, 16])
def test_sigrok_reads_the_apa102_colours(sigrok, size):
    wiring = undimmed(build="apa102", matrix_size=size)
    matrix, ring = noise(wiring)
    writes, hz = written(wiring, (matrix, ring))
    words = sigrok(clocked(writes), 2 * hz, "spi:mosi=0:clk=1:wordsize=32", "spi=mosi-data")
    start, *rest = [int(word, 16).to_bytes(4) for word in words]
    leds, end = rest[: wiring.leds], rest[wiring.leds :]
    assert start == bytes(4)
    assert leds == [b"\xff" + colour.to_bytes(3, "little") for colour in matrix + ring]
    assert set(end) == {bytes(4)}
    # Each LED delays the data by half a clock, which the end must make up.
    assert 8 * len(writes[0]) - 32 * (1 + wiring.leds) >= 32 + wiring.leds / 2


def column_byte(matrix, size, left, top, digit):
    return sum(matrix[(top + row) * size + left + digit] << row for row in range(8))


def test_sigrok_reads_the_max7219_registers(sigrok):
    wiring = undimmed(build="max7219")
    matrix, ring = noise(wiring)
    writes, hz = written(wiring, (matrix, ring))
    assert sigrok(clocked(writes), 2 * hz, "spi:mosi=0:clk=1:cs=2,max7219", "max7219") == [
        *(f"Digit {digit + 1}: {column_byte(matrix, 8, 0, 0, digit):02X}" for digit in range(8)),
        "Scan limit: 8",
        "Decode: 0b00000000",
        "Display test: off",
        "Intensity: max",
        "Shutdown: off",
    ]


def test_sigrok_reads_four_cascaded_max7219(sigrok):
    """sigrok's max7219 decoder knows a single chip, so its SPI decoder does the work here."""
    wiring = undimmed(build="max7219", matrix_size=16)
    matrix, ring = noise(wiring)
    writes, hz = written(wiring, (matrix, ring))
    transfers = sigrok(clocked(writes), 2 * hz, "spi:mosi=0:clk=1:cs=2", "spi=mosi-transfer")
    farthest_first = [(8, 8), (0, 8), (8, 0), (0, 0)]
    assert [list(bytes.fromhex(transfer)) for transfer in transfers[:8]] == [
        [
            byte
            for left, top in farthest_first
            for byte in (digit + 1, column_byte(matrix, 16, left, top, digit))
        ]
        for digit in range(8)
    ]
    assert [transfer.replace(" ", "") for transfer in transfers[8:]] == [
        word * 4 for word in ("0B07", "0900", "0F00", "0A0F", "0C01")
    ]
