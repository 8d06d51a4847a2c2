/* The Sense HAT's matrix, as its driver presents it: a framebuffer, with a table of gamma. */
#include <linux/fb.h>
#include <linux/uaccess.h>

#include "board.h"

#define SIDE 8

enum { GET_GAMMA = 0xf100, SET_GAMMA, RESET_GAMMA };

static u16 pixels[SIDE][SIDE];
static u8 gamma[32];
static u32 console_colours[16] = { [7] = 0xffff };

/* Only the shape of the HAT's own curve: the lowest levels are off. */
static void reset_gamma(void)
{
	for (int level = 0; level < sizeof(gamma); level++)
		gamma[level] = level * level / (sizeof(gamma) - 1);
}

static int control(struct fb_info *matrix, unsigned int request, unsigned long argument)
{
	void __user *table = (void __user *)argument;

	switch (request) {
	case GET_GAMMA:
		return copy_to_user(table, gamma, sizeof(gamma)) ? -EFAULT : 0;
	case SET_GAMMA:
		return copy_from_user(gamma, table, sizeof(gamma)) ? -EFAULT : 0;
	case RESET_GAMMA:
		reset_gamma();
		return 0;
	default:
		return -EINVAL;
	}
}

/* Each change is reported, whether a program made it or the kernel's console. */
static void show_range(struct fb_info *matrix, off_t offset, size_t length)
{
	report(MATRIX, 0, 1, pixels, sizeof(pixels));
}

static void show_area(struct fb_info *matrix, u32 x, u32 y, u32 width, u32 height)
{
	report(MATRIX, 0, 0, pixels, sizeof(pixels));
}

FB_GEN_DEFAULT_DEFERRED_SYSMEM_OPS(sense_hat, show_range, show_area)

static const struct fb_ops operations = {
	.owner = THIS_MODULE,
	__FB_DEFAULT_DEFERRED_OPS_RDWR(sense_hat),
	__FB_DEFAULT_DEFERRED_OPS_DRAW(sense_hat),
	.fb_ioctl = control,
};

int add_sense_hat(struct device *board)
{
	struct fb_info *matrix = framebuffer_alloc(0, board);

	if (!matrix)
		return -ENOMEM;
	reset_gamma();
	matrix->fbops = &operations;
	matrix->pseudo_palette = console_colours;
	matrix->flags = FBINFO_VIRTFB;
	matrix->screen_buffer = (char *)pixels;
	matrix->screen_size = sizeof(pixels);
	matrix->fix = (struct fb_fix_screeninfo){
		.id = "RPi-Sense FB",
		.type = FB_TYPE_PACKED_PIXELS,
		.visual = FB_VISUAL_TRUECOLOR,
		.line_length = sizeof(pixels[0]),
		.smem_len = sizeof(pixels),
	};
	matrix->var = (struct fb_var_screeninfo){
		.xres = SIDE, .yres = SIDE, .xres_virtual = SIDE, .yres_virtual = SIDE,
		.bits_per_pixel = 16,
		.red = { .offset = 11, .length = 5 },
		.green = { .offset = 5, .length = 6 },
		.blue = { .offset = 0, .length = 5 },
	};
	return register_framebuffer(matrix);
}
