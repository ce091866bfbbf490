/* A serial port, and a template for your own chips.
 *
 * A frame is a low start bit, the data from its lowest bit up, and a high stop bit. A rising edge on SEND
 * sends one, unless the port is busy. RDY goes low when a frame starts to arrive, and high once Q has it. */
#include <latchwork-plugin.h>

/* Parameters and pins are known by their place in their lists. */
enum { WIDTH, BIT_TICKS };
enum { DATA, SEND, RX, RECEIVED, READY, BUSY, TX };

typedef struct {
  LwValue frame;
  uint64_t due; /* The tick of the next bit, or 0 while idle */
  unsigned position;
} Shifter;

/* All that the chip remembers. Latchwork copies this to draw and to rewind, so it holds no pointers. */
typedef struct {
  Shifter sender;
  Shifter receiver;
} Uart;

static const LwParamSpec params_spec[] = {
  [WIDTH] = LW_WIDTH_PARAM ("width", "Data bits", 8, 32),
  [BIT_TICKS] = { .id = "bit_ticks",
                  .name = "Bit time",
                  .kind = LW_PARAM_NUMBER,
                  .initial = 16,
                  .minimum = 2,
                  .maximum = 1000000,
                  .unit = LW_UNIT_TICKS },
  { 0 },
};

static void
shape_uart (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);

  lw_shape_add_pin (shape, "data", "D", LW_DIRECTION_IN, width, 0);
  lw_shape_add_pin (shape, "send", "SEND", LW_DIRECTION_IN, 1, LW_PIN_CLOCK | LW_PIN_DEFAULT_LOW);
  lw_shape_add_pin (shape, "rx", "RX", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_HIGH);
  lw_shape_add_pin (shape, "received", "Q", LW_DIRECTION_OUT, width, 0);
  lw_shape_add_pin (shape, "ready", "RDY", LW_DIRECTION_OUT, 1, 0);
  lw_shape_add_pin (shape, "busy", "BUSY", LW_DIRECTION_OUT, 1, 0);
  lw_shape_add_pin (shape, "tx", "TX", LW_DIRECTION_OUT, 1, 0);
  lw_shape_set_size (shape, 140, 80);
  lw_shape_set_state_size (shape, sizeof (Uart));
}

static unsigned
get_param (const LwIo *io, unsigned index)
{
  return lw_params_get (lw_io_get_params (io), index);
}

static void
reset_uart (void *state, LwIo *io)
{
  lw_io_set (io, RECEIVED, lw_io_draw_initial (io, get_param (io, WIDTH)));
  lw_io_set (io, READY, lw_value_from_bits (0));
  lw_io_set (io, BUSY, lw_value_from_bits (0));
  lw_io_set (io, TX, lw_value_from_bits (1));
}

/* A chip has one timer, so it is set for whichever half needs it first. */
static void
set_timer (const Uart *uart, LwIo *io)
{
  uint64_t due = uart->sender.due && uart->receiver.due ? MIN (uart->sender.due, uart->receiver.due)
                                                        : MAX (uart->sender.due, uart->receiver.due);

  lw_io_set_timer (io, due ? due - lw_io_get_tick (io) : 0);
}

static void
send_bit (Shifter *sender, LwIo *io)
{
  bool is_done = sender->position >= get_param (io, WIDTH) + 2;

  lw_io_set (io, TX,
             lw_value_filled (is_done ? LW_HIGH : lw_value_get_level (sender->frame, sender->position), 1));
  lw_io_set (io, BUSY, lw_value_from_bits (!is_done));
  sender->position++;
  sender->due = is_done ? 0 : lw_io_get_tick (io) + get_param (io, BIT_TICKS);
}

static void
receive_bit (Shifter *receiver, LwIo *io)
{
  LwValue line = lw_io_get (io, RX);

  if (receiver->position >= get_param (io, WIDTH)) {
    bool has_stop_bit = lw_io_get_level (io, RX) == LW_HIGH;

    lw_io_set (io, RECEIVED, has_stop_bit ? receiver->frame : lw_value_filled (LW_ERROR, LW_MAX_WIDTH));
    lw_io_set (io, READY, lw_value_from_bits (1));
    receiver->due = 0;
    return;
  }
  receiver->frame.bits |= line.bits << receiver->position;
  receiver->frame.undefined |= line.undefined << receiver->position;
  receiver->position++;
  receiver->due += get_param (io, BIT_TICKS);
}

/* Runs when an input has changed. */
static void
update_uart (void *state, LwIo *io)
{
  Uart *uart = state;

  if (!uart->sender.due && lw_io_rose (io, SEND)) {
    LwValue data = lw_io_get_sampled (io, DATA);

    uart->sender =
        (Shifter){ { data.bits << 1 | UINT64_C (2) << get_param (io, WIDTH), data.undefined << 1 } };
    send_bit (&uart->sender, io);
  }
  if (!uart->receiver.due && lw_io_fell (io, RX)) {
    /* Each bit is read in its middle, so the first a bit and a half from now. */
    uart->receiver = (Shifter){ .due = lw_io_get_tick (io) + get_param (io, BIT_TICKS) * 3 / 2 };
    lw_io_set (io, READY, lw_value_from_bits (0));
  }
  set_timer (uart, io);
}

static void
wake_uart (void *state, LwIo *io)
{
  Uart *uart = state;

  if (uart->receiver.due == lw_io_get_tick (io))
    receive_bit (&uart->receiver, io);
  if (uart->sender.due == lw_io_get_tick (io))
    send_bit (&uart->sender, io);
  set_timer (uart, io);
}

/* The usual box, and a lamp for each half that is at work. */
static void
draw_uart (LwCanvas *canvas)
{
  const Uart *uart = lw_canvas_get_state (canvas);
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  bool at_work[] = { uart && uart->sender.due, uart && uart->receiver.due };

  lw_canvas_draw_box (canvas, "UART");
  for (int i = 0; i < 2; i++) {
    lw_canvas_set_ink (canvas, at_work[i] ? LW_INK_HIGH : LW_INK_LOW);
    cairo_arc (cr, 14 * i - 5, lw_canvas_get_height (canvas) / 4, 4, 0, 2 * G_PI);
    cairo_fill (cr);
  }
}

static const LwChipType uart_type = {
  sizeof (LwChipType),
  .id = "org.example.serial.uart",
  .name = "UART",
  .category = "Serial",
  .description = "Sends and receives words one bit at a time",
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_uart,
  .reset = reset_uart,
  .update = update_uart,
  .timer = wake_uart,
  .draw = draw_uart,
};

const LwPlugin latchwork_plugin = {
  sizeof (LwPlugin),
  LW_ABI_MAJOR,
  .id = "org.example.serial",
  .name = "Serial",
  .version = "1.0",
  .author = "Latchwork",
  .types = (const LwChipType *const[]){ &uart_type, NULL },
};
