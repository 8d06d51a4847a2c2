/*
 * The GPIO controller. Each pin has a contact to ground, like a button's.
 *
 * In /sys/module/board/parameters, writing "17 1" to `contact` closes GPIO17's and "17 0" opens it,
 * and `pulses` counts how often each pin has been driven high.
 */
#include <linux/gpio/consumer.h>
#include <linux/gpio/driver.h>
#include <linux/gpio/machine.h>
#include <linux/interrupt.h>
#include <linux/irq.h>
#include <linux/pinctrl/pinconf-generic.h>

#include "board.h"

#define PINS 58
#define PULLED_UP_AT_POWER_ON 9 /* GPIO0 to GPIO8 */

static struct pin {
	bool is_output, driven_high, pulled_up, grounded, listening;
	unsigned int trigger;
} pins[PINS];

static unsigned int pulses[PINS];
module_param_array(pulses, uint, NULL, 0444);

static int get_level(struct gpio_chip *chip, unsigned int number)
{
	struct pin *pin = &pins[number];

	return pin->is_output ? pin->driven_high : pin->pulled_up && !pin->grounded;
}

static void set_level(struct gpio_chip *chip, unsigned int number, int level)
{
	bool high = level;

	if (pins[number].driven_high == high)
		return;
	pins[number].driven_high = high;
	pulses[number] += high;
	report(OUTPUT, number, high, NULL, 0);
}

static int get_direction(struct gpio_chip *chip, unsigned int number)
{
	return pins[number].is_output ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int make_input(struct gpio_chip *chip, unsigned int number)
{
	pins[number].is_output = false;
	set_level(chip, number, 0);
	return 0;
}

static int make_output(struct gpio_chip *chip, unsigned int number, int level)
{
	pins[number].is_output = true;
	set_level(chip, number, level);
	return 0;
}

static int set_pull(struct gpio_chip *chip, unsigned int number, unsigned long config)
{
	enum pin_config_param wanted = pinconf_to_config_param(config);

	if (wanted != PIN_CONFIG_BIAS_PULL_UP && wanted != PIN_CONFIG_BIAS_PULL_DOWN &&
	    wanted != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	pins[number].pulled_up = wanted == PIN_CONFIG_BIAS_PULL_UP;
	return 0;
}

static struct gpio_chip controller = {
	.label = "pinctrl-bcm2711",
	.owner = THIS_MODULE,
	.base = -1,
	.ngpio = PINS,
	.get = get_level,
	.set = set_level,
	.get_direction = get_direction,
	.direction_input = make_input,
	.direction_output = make_output,
	.set_config = set_pull,
};

static void mask_interrupt(struct irq_data *line)
{
	pins[line->hwirq].listening = false;
	gpiochip_disable_irq(&controller, line->hwirq);
}

static void unmask_interrupt(struct irq_data *line)
{
	gpiochip_enable_irq(&controller, line->hwirq);
	pins[line->hwirq].listening = true;
}

static int set_trigger(struct irq_data *line, unsigned int trigger)
{
	pins[line->hwirq].trigger = trigger;
	return 0;
}

static const struct irq_chip interrupts = {
	.name = "board",
	.flags = IRQCHIP_IMMUTABLE,
	.irq_mask = mask_interrupt,
	.irq_unmask = unmask_interrupt,
	.irq_set_type = set_trigger,
	GPIOCHIP_IRQ_RESOURCE_HELPERS,
};

static int move_contact(const char *text, const struct kernel_param *unused)
{
	unsigned int number, closed, edge;
	int before, after;

	if (sscanf(text, "%u %u", &number, &closed) != 2 || number >= PINS)
		return -EINVAL;
	report(CONTACT, number, closed, NULL, 0);
	before = get_level(&controller, number);
	pins[number].grounded = closed;
	after = get_level(&controller, number);

	edge = after ? IRQ_TYPE_EDGE_RISING : IRQ_TYPE_EDGE_FALLING;
	if (after != before && pins[number].listening && pins[number].trigger & edge)
		generic_handle_domain_irq_safe(controller.irq.domain, number);
	return 0;
}

static const struct kernel_param_ops contact = { .set = move_contact };
module_param_cb(contact, &contact, NULL, 0200);

int reserve_pin(unsigned int number, const char *user)
{
	return PTR_ERR_OR_ZERO(gpiochip_request_own_desc(&controller, number, user,
							 GPIO_LOOKUP_FLAGS_DEFAULT, GPIOD_OUT_HIGH));
}

int add_pins(struct device *board)
{
	static const char *names[PINS];

	for (int number = 0; number < PINS; number++) {
		names[number] = kasprintf(GFP_KERNEL, "GPIO%d", number);
		pins[number].pulled_up = number < PULLED_UP_AT_POWER_ON;
	}
	controller.parent = board;
	controller.names = names;
	controller.irq.handler = handle_simple_irq;
	gpio_irq_chip_set_chip(&controller.irq, &interrupts);
	return gpiochip_add_data(&controller, NULL);
}
