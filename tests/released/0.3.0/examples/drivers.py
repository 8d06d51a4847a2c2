from hardware.lights import open_lights
from hardware.simulator import Simulator
from hardware.wiring import Wiring

wiring, machine = Wiring(serpentine=True), Simulator()
lights = open_lights(wiring, machine)
lights.show(matrix=[0xFF0000] + [0] * 63, ring=[0] * 24)
print(hex(machine.look(wiring).matrix[0][0]))  # 0x310000: decoded from the bus, under the cap
lights.close()
