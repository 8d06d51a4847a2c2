/* SPI0. A transfer takes as long as it would on the wire. The parameter `transfers` counts them. */
#include <linux/delay.h>
#include <linux/spi/spi.h>

#include "board.h"

static const struct {
	unsigned int pin;
	const char *name;
} chip_selects[] = { { 8, "spi0 CS0" }, { 7, "spi0 CS1" } };

static unsigned int transfers;
module_param(transfers, uint, 0444);

static int send(struct spi_controller *bus, struct spi_device *device, struct spi_transfer *transfer)
{
	transfers++;
	if (transfer->tx_buf)
		report(TRANSFER, 0, transfer->speed_hz, transfer->tx_buf, transfer->len);
	fsleep(div_u64(8ULL * USEC_PER_SEC * transfer->len, transfer->speed_hz));
	return 0;
}

int add_bus(struct device *board)
{
	struct spi_controller *bus = spi_alloc_host(board, 0);
	int error;

	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = ARRAY_SIZE(chip_selects);
	bus->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH | SPI_NO_CS | SPI_3WIRE;
	bus->bits_per_word_mask = SPI_BPW_MASK(8);
	bus->transfer_one = send;
	error = spi_register_controller(bus);

	for (int index = 0; !error && index < ARRAY_SIZE(chip_selects); index++) {
		struct spi_board_info device = {
			.modalias = "dh2228fv", /* One of the few names that spidev answers to. */
			.max_speed_hz = 125000000,
			.chip_select = index,
		};

		error = reserve_pin(chip_selects[index].pin, chip_selects[index].name);
		if (!error && !spi_new_device(bus, &device))
			error = -ENODEV;
	}
	return error;
}
