/* Puts the board together, and tells the host what happens on its wires. */
#include <linux/io.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>

#include "board.h"

#define QEMU_DEBUG_PORT 0xe9

static bool spi, sense_hat;
module_param(spi, bool, 0444);
module_param(sense_hat, bool, 0444);

/* The port needs no driver and no process, so the host hears all of a shutdown too. */
void report(enum event_kind kind, u8 pin, u32 value, const void *data, u16 length)
{
	static DEFINE_SPINLOCK(port);
	struct {
		u64 nanoseconds;
		u32 value;
		u16 length;
		u8 kind, pin;
	} head = { ktime_get_ns(), value, length, kind, pin };

	guard(spinlock_irqsave)(&port);
	outsb(QEMU_DEBUG_PORT, &head, sizeof(head));
	outsb(QEMU_DEBUG_PORT, data, length);
}

static int __init add_board(void)
{
	struct platform_device *board = platform_device_register_simple("board", -1, NULL, 0);
	int error;

	if (IS_ERR(board))
		return PTR_ERR(board);
	/* A PC's kernel has no device tree. */
	proc_symlink("device-tree", NULL, "/run/firmware/device-tree");

	error = add_pins(&board->dev);
	if (!error && spi)
		error = add_bus(&board->dev);
	if (!error && sense_hat)
		error = add_sense_hat(&board->dev);
	return error;
}

module_init(add_board);
MODULE_DESCRIPTION("The pins, SPI0 and Sense HAT of a pretended Raspberry Pi");
MODULE_LICENSE("GPL"); /* The kernel lends gpiolib and SPI to no other module. */
