"""Draws both sides of the stripboard from its layout: `make diagrams`."""

from harness.diagrams import Diagram
from harness.stripboard import PICTURE, fingerprint, place, read_layout, shifter_pins, terminals

PITCH, LEFT, WIDTH = 22, 190, 900
INK, BOARD, COPPER, METAL = "#1b2440", "#f3e3bf", "#d98c4a", "#8a8f9c"
RED, BLACK, GREEN, VIOLET = "#df3131", "#22252e", "#1e9447", "#8a4be0"
WIRE_COLOURS = {4: RED, "5V": RED, 19: GREEN, "DIN": GREEN, 37: VIOLET, "+": VIOLET}


def tag(name, content="", **attributes):
    listed = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {listed}>{content}</{name}>"


def text(x, y, words, size=13, anchor="middle", fill=INK, **more):
    return tag(
        "text", words, x=x, y=y + size / 3, font_size=size, text_anchor=anchor, fill=fill, **more
    )


def line(start, end, colour, width, cap="round"):
    (x1, y1), (x2, y2) = start, end
    ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
    return tag("line", **ends, stroke=colour, stroke_width=width, stroke_linecap=cap)


def dot(centre, radius, fill, **more):
    return tag("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill, **more)


def rectangle(corner, opposite, margin, fill):
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    size = {"width": right - left + 2 * margin, "height": bottom - top + 2 * margin}
    return tag("rect", x=left - margin, y=top - margin, **size, rx=4, fill=fill)


class Side:
    def __init__(self, layout, top, *, copper):
        self.layout, self.top, self.copper = layout, top, copper

    def at(self, hole):
        strip, number = place(hole) if isinstance(hole, str) else hole
        column = self.layout["holes"] + 1 - number if self.copper else number
        return LEFT + PITCH * (column - 1), self.top + PITCH * (strip - 1)

    def board(self, title):
        strips, holes = self.layout["strips"], self.layout["holes"]
        yield text(LEFT - 32, self.top - 56, title, 17, "start", font_weight="bold")
        yield rectangle(self.at((1, 1)), self.at((strips, holes)), 14, BOARD)
        for number in range(1, holes + 1):
            yield text(self.at((1, number))[0], self.top - 30, number, 11)
        for strip in range(1, strips + 1):
            ends = self.at((strip, 1)), self.at((strip, holes))
            yield line(*ends, COPPER if self.copper else "#ecd0a0", 17, "square")
            yield from (dot(self.at((strip, n + 1)), 2.6, "#fff") for n in range(holes))
        for x, y in map(self.at, self.layout["cuts"]):
            yield dot((x, y), 10, BOARD)
            yield from (line((x - 5, y - way), (x + 5, y + way), RED, 2.5) for way in (5, -5))

    def letters(self):
        for strip in range(self.layout["strips"]):
            centre = LEFT - 26, self.top + PITCH * strip
            yield dot(centre, 8, "#fff") + text(*centre, chr(ord("A") + strip), 11)

    def parts(self):
        layout = self.layout
        for start, end in layout["links"]:
            colour = RED if start[0] == layout["capacitor"]["+"][0] else BLACK
            yield line(self.at(start), self.at(end), colour, 4)
            yield from (dot(self.at(hole), 4.5, colour) for hole in (start, end))
        for resistor in layout["resistors"]:
            start, end = map(self.at, resistor["legs"])
            x, y = ((a + b) / 2 for a, b in zip(start, end, strict=True))
            yield from (line(start, end, METAL, 3), dot(start, 4.5, METAL), dot(end, 4.5, METAL))
            body = rectangle((x - 18, y), (x + 18, y), 8, "#9fd0ee") + text(
                x, y, resistor["value"], 12
            )
            upright = start[0] == end[0]
            yield tag("g", body, transform=f"rotate({-90 * upright} {x} {y})")
        yield from self.shifter()
        yield from self.capacitor()
        yield from self.wires()

    def shifter(self):
        pins = {pin: self.at(at) for pin, at in shifter_pins(self.layout).items()}
        (left, top), (right, bottom) = pins[1], pins[8]
        middle = (left + right) / 2, (top + bottom) / 2
        yield rectangle(pins[1], pins[8], 11, "#3a3f50")
        yield dot((middle[0], top - 11), 8, BOARD)
        for pin, centre in pins.items():
            yield dot(centre, 8, "#dfe3ec") + text(*centre, pin, 10)
        turn = f"rotate(-90 {middle[0]} {middle[1]})"
        yield text(*middle, "74AHCT125", 15, fill="#fff", transform=turn)

    def capacitor(self):
        capacitor = self.layout["capacitor"]
        (x, plus), (_, minus) = (self.at(capacitor[leg]) for leg in "+−")
        yield dot((x, (plus + minus) / 2), 35, "#2360d8")
        for leg, y in zip("+−", (plus, minus), strict=True):
            yield dot((x, y), 8, "#dfe3ec") + text(x, y, leg, 14, font_weight="bold")
        yield text(x, (plus + minus) / 2, capacitor["value"], 12, fill="#fff")

    def wires(self):
        header = Diagram("ws2812").labels("Pi") | Diagram("buttons").labels("Pi")
        for wire in self.layout["wires"]:
            (x, y), part, pin = self.at(wire["hole"]), wire["part"], wire["pin"]
            colour, way = WIRE_COLOURS.get(pin, BLACK), -1 if part == "Pi" else 1
            name = f"Pi pin {pin}, {header[pin]}" if part == "Pi" else f"{part} {pin}"
            yield line((x, y), (x + 52 * way, y), colour, 4) + dot((x, y), 5, colour)
            yield text(x + 60 * way, y, name, anchor="end" if way < 0 else "start")

    def joints(self):
        holes = [hole for link in self.layout["links"] for hole in link]
        for hole in [*holes, *terminals(self.layout).values()]:
            yield dot(self.at(hole), 6, "#dfe3ec", stroke=METAL)


def main():
    layout = read_layout()
    height = PITCH * layout["strips"] + 90
    above, below = Side(layout, 80, copper=False), Side(layout, 80 + height, copper=True)
    cuts = ", ".join(layout["cuts"])
    shapes = [
        tag("rect", width="100%", height="100%", fill="#fff"),
        *above.board("The side of the parts"),
        *above.parts(),
        *above.letters(),
        *below.board("The copper side, turned over left to right"),
        *below.joints(),
        *below.letters(),
        text(LEFT - 32, 2 * height + 2, f"Cut the copper at {cuts}.", anchor="start"),
    ]
    size = {"width": WIDTH, "height": 2 * height + 24, "viewBox": f"0 0 {WIDTH} {2 * height + 24}"}
    more = {"font_family": "sans-serif", "data_layout": fingerprint(layout)}
    picture = tag("svg", "\n".join(shapes), xmlns="http://www.w3.org/2000/svg", **size, **more)
    PICTURE.write_text(f"{picture}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
