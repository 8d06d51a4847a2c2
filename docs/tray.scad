// The sensing tray for Trap Surprise. docs/builders/tray.md tells how to print and wire it.
//
// SWALLOWED MAGNETS CAN KILL A CHILD. Each one is sealed inside its trap as that is printed.
//
//   openscad -D 'part="deck"' -o deck.stl docs/tray.scad
//
// Lengths are in millimetres. The origin is the middle of the deck's underside.

part = "assembly"; // [assembly, deck, base, trap, counter]

/* [Fit] */
// From cell to cell: that of a strip of 30 LEDs a metre.
pitch = 33.33;
// Between two traps.
gap = 0.6;
// Between a trap's foot and the posts on each side of it.
play = 0.4;
// Sides of a circle.
facets = 48;

/* [Trap] */
foot = 27;
foot_height = 2.6;
plate_height = 1.6;
corner_radius = 3;
knob_diameter = 11;
knob_height = 9;
magnet_diameter = 8;
magnet_height = 3;
// Room round the magnet, and above it for the nozzle to pass.
magnet_room = 0.2;
// The plastic under the magnet.
skin = 1.6;

/* [Cell] */
counter_diameter = 19;
counter_height = 2;
well_diameter = 23;
// A counter lies on this boss, so that pressing its edge tips it up for small fingers.
boss_diameter = 9;
boss_height = 1.6;
headroom = 0.8;
floor_height = 2.8;

/* [Electronics] */
// A TO-92 switch lying face up, with the sensing element in the middle of the cell.
sensor_size = [4.4, 3.6, 1.7];
sensor_legs = 8;
strip_width = 10.6;
led_window = 5.4;
led_offset = 7.5;

/* [Case] */
rim = 9;
base_height = 18;
base_wall = 2.4;
screw_diameter = 3;

/* [Hidden] */
$fn = facets;
cells = 5;
through = 0.01; // A cut goes this far past a face, so that it leaves no film.
trap_side = pitch - gap;
flare = (trap_side - foot) / 2; // At 45 degrees, so it prints with no support.
trap_height = foot_height + flare + plate_height;
post_diameter = pitch - foot - 2 * play;
post_height = foot_height - 0.4;
deck_height = floor_height + boss_height + counter_height + headroom;
inside = cells * pitch + gap;
outside = inside + 2 * rim;
screw_offset = (inside + rim) / 2;

assert(foot >= well_diameter + 2, "A trap must ride on the deck, and not sink into a well.");
assert(trap_height >= 2 * skin + magnet_height + magnet_room, "The magnet needs its cover.");
assert(well_diameter - counter_diameter < boss_diameter, "A counter must lie flat on its boss.");

// The tests, and the simulation of the switches, take their figures from here.
echo(dimensions = [
    ["pitch", pitch], ["gap", gap], ["play", play], ["skin", skin],
    ["deck_height", deck_height], ["trap_height", trap_height],
    ["magnet_diameter", magnet_diameter], ["magnet_height", magnet_height],
    ["magnet_room", magnet_room], ["pause_height", skin + magnet_height + magnet_room],
    ["sensor_height", sensor_size.z], ["counter_seat", floor_height + boss_height],
    ["led_offset", led_offset], ["led_window", led_window],
]);

function centre(index) = (index - (cells - 1) / 2) * pitch;

module each_cell() {
    for (x = [0:cells - 1], y = [0:cells - 1]) translate([centre(x), centre(y)]) children();
}

module each_screw() {
    for (x = [-1, 1], y = [-1, 1]) translate([x, y] * screw_offset) children();
}

module layer(from, to) {
    translate([0, 0, from]) linear_extrude(to - from) children();
}

module rounded(side, radius = corner_radius) {
    offset(radius) square(side - 2 * radius, center = true);
}

// A trap only rests on the deck: the rules lift any one of them off, and dealing lifts them all.
module trap() {
    difference() {
        union() {
            layer(0, foot_height + through) rounded(foot);
            hull() {
                layer(foot_height, trap_height) rounded(foot);
                layer(foot_height + flare, trap_height) rounded(trap_side);
            }
            // Wider at the top, for a grip.
            translate([0, 0, trap_height - through])
                cylinder(knob_height, d1 = knob_diameter - 3, d2 = knob_diameter);
        }
        layer(skin, skin + magnet_height + magnet_room)
            circle(d = (magnet_diameter + magnet_room) / cos(180 / facets));
    }
}

// Traps never pass over the corners of cells. Posts there make a track of each row and column.
module posts() {
    intersection() {
        square(inside + 1, center = true);
        for (x = [0:cells], y = [0:cells])
            translate([centre(x - 0.5), centre(y - 0.5)]) circle(d = post_diameter);
    }
}

module led_windows() {
    each_cell() translate([0, led_offset]) square(led_window, center = true);
}

module strip_channels() {
    for (y = [0:cells - 1])
        translate([0, centre(y) + led_offset]) square([inside - 8, strip_width], center = true);
}

module sensor_pockets() {
    each_cell() translate([-sensor_size.x / 2, -sensor_size.y / 2 - sensor_legs])
        square([sensor_size.x, sensor_size.y + sensor_legs]);
}

module pilot_holes() {
    each_screw() circle(d = screw_diameter - 0.4);
}

module slab() {
    difference() {
        rounded(outside, rim / 2);
        pilot_holes();
        children();
    }
}

// Built from flat layers, which OpenSCAD joins much faster than it cuts solids.
module deck() {
    layer(0, sensor_size.z) slab() { sensor_pockets(); strip_channels(); }
    layer(sensor_size.z, floor_height) slab() led_windows();
    layer(floor_height, floor_height + boss_height) each_cell() circle(d = boss_diameter);
    layer(floor_height, deck_height) slab() each_cell() circle(d = well_diameter);
    layer(deck_height, deck_height + post_height) posts();
    layer(deck_height, deck_height + trap_height) difference() {
        rounded(outside, rim / 2);
        square(inside, center = true);
    }
}

// Holds the expanders and the wires. The cable leaves by the notch at the back.
module base() {
    module shell() difference() {
        rounded(outside, rim / 2);
        each_screw() circle(d = screw_diameter + 0.4);
        children();
    }
    module hollow() difference() {
        rounded(outside - 2 * base_wall);
        each_screw() circle(d = rim + 4);
    }
    // The heads sink half-way up, so 16 mm screws will do.
    layer(0, base_wall) shell() each_screw() circle(d = 2 * screw_diameter);
    layer(base_wall, base_height - 8) shell() {
        hollow();
        each_screw() circle(d = 2 * screw_diameter);
    }
    layer(base_height - 8, base_height) shell() {
        hollow();
        translate([0, outside / 2]) square([14, 2 * rim], center = true);
    }
}

module counter() {
    cylinder(counter_height, d = counter_diameter);
}

// A push nearly done. One more trap is lifted, to show an empty cell and its LED.
module assembly() {
    color("#7fa8cc") deck();
    color("#5d86ab") translate([0, 0, -base_height]) base();
    for (x = [0:cells - 1], y = [0:cells - 1]) {
        lifted = x == 3 && y == 0;
        pushed = y == 2 && x > 1 && x < 4;
        if (x != 1 || y != 2)
            color("#e8b45a")
                translate(lifted ? [outside / 2 + pitch, centre(1), -base_height] : [
                    centre(pushed ? x - 0.8 : x), centre(y), deck_height
                ]) trap();
    }
    color("#d8302c") translate([centre(3), centre(2), floor_height + boss_height]) counter();
    color("white") translate([centre(3), centre(0) + led_offset, 0.4]) layer(0, 2) square(5, true);
    color("white") translate([outside / 2 + pitch, centre(0), -base_height]) counter();
}

if (part == "assembly") assembly();
else if (part == "deck") deck();
else if (part == "base") base();
else if (part == "trap") trap();
else if (part == "counter") counter();
else assert(false, "part must be assembly, deck, base, trap or counter.");
