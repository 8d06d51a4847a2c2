/*
 * The chips of a Raspberry Pi 4, for a guest only. All that lies above them is the kernel's own:
 * gpiolib and its character device, the SPI core, spidev and the framebuffer device.
 */
#include <linux/device.h>
#include <linux/module.h>

/* probe.py reads these. */
enum event_kind { CONTACT = 'C', OUTPUT = 'O', TRANSFER = 'T', MATRIX = 'M' };

void report(enum event_kind kind, u8 pin, u32 value, const void *data, u16 length);

int add_pins(struct device *board);
int reserve_pin(unsigned int pin, const char *user);
int add_bus(struct device *board);
int add_sense_hat(struct device *board);
