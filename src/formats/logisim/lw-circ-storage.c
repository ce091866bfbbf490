/* Logisim's flip-flops, registers and counters, each in its classic layout and in evolution's. */
#include "lw-circ-private.h"

#include <glib/gi18n-lib.h>

static bool
is_classic (const LwCircItem *self)
{
  return !self->file->evolution || lw_circ_is (self, "appearance", "classic");
}

/* Takes the offset in the classic layout, then in the other. */
static LwCircPort *
add_port (LwCircItem *self, const char *id, LwDirection direction, int width, int classic_x, int classic_y,
          int x, int y)
{
  return lw_circ_add_port (self, id, direction, width, is_classic (self) ? classic_x : x,
                           is_classic (self) ? classic_y : y);
}

static void
add_control (LwCircItem *self, const char *id, int classic_x, int classic_y, int x, int y)
{
  LwLevel idle = g_str_equal (id, "enable") || g_str_equal (id, "up");

  lw_circ_add_control (self, id, idle, is_classic (self) ? classic_x : x, is_classic (self) ? classic_y : y);
}

static void
start_storage (LwCircItem *self, LwBox classic_body, LwBox body)
{
  lw_circ_set_trigger (self);
  self->body = is_classic (self) ? classic_body : body;
  self->solid = true;
}

static void
lay_out_flip_flop (LwCircItem *self)
{
  /* The type's id starts with the ids of its data pins. */
  const char first[] = { self->type[0], '\0' };
  const char second[] = { self->type[1], '\0' };

  start_storage (self, (LwBox){ -40, -10, 0, 30 }, (LwBox){ -10, 0, 50, 60 });
  lw_circ_set (self, "enable_pin=%s%s", self->file->evolution ? "false" : "true",
               *first == 's' ? " both=hold" : "");
  if (*second == '-') {
    add_port (self, first, IN, 1, -40, 20, -10, 10);
    add_port (self, "clock", IN, 1, -40, 0, -10, 50);
  } else {
    add_port (self, first, IN, 1, -40, 0, -10, 10);
    add_port (self, second, IN, 1, -40, 20, -10, 30);
    add_port (self, "clock", IN, 1, -40, 10, -10, 50);
  }
  add_port (self, "q", OUT, 1, 0, 0, 50, 10);
  add_port (self, "not_q", OUT, 1, 0, 20, 50, 50);
  add_control (self, "clear", -10, 30, 20, 60);
  add_control (self, "preset", -30, 30, 20, 0);
  if (!self->file->evolution)
    add_control (self, "enable", -20, 30, 0, 0);
}

/* Ours do that only if they are strict about the clock too, which does no harm if something always drives it.
 */
static void
store_unknown_data (LwCircItem *self)
{
  const LwCircPort *clock = lw_circ_find_port (self, "clock");

  if (clock->contested)
    lw_circ_report (
        self, _ ("The clock of the %s in “%s” is on a bus, so it ignores unknown data that Logisim stores"),
        self->component->name, self->owner->chip->name);
  else if (!clock->undriven)
    lw_circ_set (self, "hold_on_unknown=false");
}

static void
lay_out_register (LwCircItem *self)
{
  int width = lw_circ_width (self, "width", 8);

  start_storage (self, (LwBox){ -30, -20, 0, 20 }, (LwBox){ 0, 10, 60, 90 });
  lw_circ_set (self, "width=%d", width);
  add_port (self, "q", OUT, width, 0, 0, 60, 30);
  add_port (self, "d", IN, width, -30, 0, 0, 30);
  add_port (self, "clock", IN, 1, -20, 20, 0, 70);
  add_control (self, "enable", -30, 10, 0, 50);
  add_control (self, "clear", -10, 20, 30, 90);
  if (self->file->evolution)
    self->finish = store_unknown_data;
  self->solid = !self->file->evolution;
}

/* Logisim loads a word with any unknown bit as 0, or in evolution as all ones. */
static void
report_floating_load (LwCircItem *self)
{
  const LwCircPort *data = lw_circ_find_port (self, "d");
  bool loads = !lw_circ_find_port (self, "load")->undriven || lw_circ_is (self, "ongoal", "load");

  if (loads && !data->open && (data->undriven || data->contested))
    lw_circ_report (self,
                    _ ("The data of a Counter in “%s” may float. Floating bits load as 0, where Logisim "
                       "loads 0 or all ones for the whole word"),
                    self->owner->chip->name);
}

static void
lay_out_counter (LwCircItem *self)
{
  static const char *const goals[] = { "wrap", "stay", "continue", "load" };
  int width = lw_circ_width (self, "width", 8);
  int right = 190 + 10 * ((width - 8) / 5);
  int data_y = width == 1 ? 120 : 110;

  start_storage (self, (LwBox){ -30, -20, 0, 20 }, (LwBox){ 0, 10, right, data_y + 10 });
  lw_circ_set (self, "width=%d maximum=0x%" G_GINT64_MODIFIER "x at_goal=%s up_pin=%s", width,
               lw_circ_get_number (self->component->attributes, "max", 0xff) & lw_width_mask (width),
               goals[lw_circ_choice (self, "ongoal", "wrap stay continue load")],
               self->file->evolution ? "true" : "false");
  add_port (self, "q", OUT, width, 0, 0, right, data_y);
  add_port (self, "carry", OUT, 1, 0, 10, right, 50);
  add_port (self, "d", IN, width, -30, 0, 0, data_y)->optional = true;
  self->finish = report_floating_load;
  add_port (self, "clock", IN, 1, -20, 20, 0, 80);
  add_control (self, "enable", -30, 10, 0, 70);
  add_control (self, "clear", -10, 20, 0, 20);
  add_control (self, "load", -30, -10, 0, 30);
  if (self->file->evolution)
    add_control (self, "up", -20, -20, 0, 50);
}

static void
finish_shift_register (LwCircItem *self)
{
  const LwCircPort *load = lw_circ_find_port (self, "load");

  store_unknown_data (self);
  for (guint i = 0; load && !load->undriven && i < self->ports->len; i++) {
    LwCircPort *port = lw_circ_port (self, i);

    /* Ours would load 0 from an open pin. */
    if (*port->id == 'd') {
      port->tied = true;
      port->idle = LW_UNKNOWN;
    }
  }
}

static void
lay_out_shift_register (LwCircItem *self)
{
  int width = lw_circ_width (self, "width", 1);
  int length = lw_circ_width (self, "length", 8);
  bool parallel = lw_circ_flag (self, "parallel", true);
  int right = parallel ? 20 + 10 * length : 30;

  start_storage (self, (LwBox){ 0, -20, right, 20 }, (LwBox){ 0, 10, 120, 80 + 20 * length });
  lw_circ_set (self, "width=%d length=%d parallel=%s", width, length, parallel ? "true" : "false");
  self->finish = finish_shift_register;
  self->solid = false;
  add_port (self, "in", IN, width, 0, 0, 0, 80);
  add_port (self, "out", OUT, width, right, 0, 120, 70 + 20 * length);
  add_port (self, "clock", IN, 1, 0, 10, 0, 50);
  add_control (self, "enable", 0, -10, 0, 40);
  add_control (self, "clear", 10, 20, 0, 20);
  if (parallel)
    add_control (self, "load", 10, -20, 0, 30);

  for (int i = 0; parallel && i < length; i++) {
    /* In evolution's layout the last stage has only the serial output. */
    bool hidden = i == length - 1 && !is_classic (self);

    add_port (self, lw_circ_number_id ("d", i), IN, width, 20 + 10 * i, -20, 0, 90 + 20 * i);
    add_port (self, lw_circ_number_id ("q", i), OUT, width, 20 + 10 * i, 20, 120, (hidden ? 80 : 90) + 20 * i)
        ->hidden = hidden;
  }
}

const LwCircKind lw_circ_storage_kinds[] = {
  { "D Flip-Flop", lay_out_flip_flop, "d-flip-flop" },
  { "T Flip-Flop", lay_out_flip_flop, "t-flip-flop" },
  { "J-K Flip-Flop", lay_out_flip_flop, "jk-flip-flop" },
  { "S-R Flip-Flop", lay_out_flip_flop, "sr-flip-flop" },
  { "Register", lay_out_register, "register" },
  { "Counter", lay_out_counter, "counter" },
  { "Shift Register", lay_out_shift_register, "shift-register" },
  { 0 },
};
