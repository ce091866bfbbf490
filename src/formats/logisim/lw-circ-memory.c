/* Logisim's RAM and ROM. One with byte enables or several words a line becomes a chip of several of ours. */
#include "lw-circ-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  int address_width, width;
  int n_words; /* A line */
  int n_bytes; /* With enables of their own; else 0 */
  bool shared, classic;
} Memory;

/* The original keeps its output while its address is undefined. */
static void
report_floating_address (LwCircItem *self)
{
  if (lw_circ_find_port (self, "address")->contested)
    lw_circ_report (self,
                    _ ("The address of the %s in “%s” is on a bus. While that floats the output is unknown, "
                       "where Logisim keeps the last word"),
                    self->component->name, self->owner->chip->name);
}

static Memory
read_memory (LwCircItem *self)
{
  Memory memory = { lw_circ_width (self, "addrWidth", 8), lw_circ_width (self, "dataWidth", 8),
                    self->file->evolution ? 1 << lw_circ_choice (self, "line", "single dual quad octo") : 1 };

  memory.classic = lw_circ_is (self, "appearance", "classic");
  lw_circ_set (self, "address_width=%d width=%d", memory.address_width, memory.width);
  lw_circ_add_port (self, "address", IN, memory.address_width, self->file->evolution ? 0 : -140,
                    self->file->evolution ? 10 : 0);
  if (!self->file->evolution) {
    self->finish = report_floating_address;
    lw_circ_set (self, "select_pin=true");
    lw_circ_add_control (self, "select", LW_HIGH, -90, 40);
    self->body = (LwBox){ -140, -40, 0, 40 };
  }

  /* Their ports moved several times before 3.3. */
  if ((self->file->evolution && self->file->version < LW_IMPORT_VERSION (3, 3, 0)) ||
      memory.address_width > LW_MAX_ADDRESS_WIDTH)
    lw_circ_refuse (self);
  return memory;
}

static void
add_data_ports (LwCircItem *self, const Memory *memory, const char *id, LwDirection direction, int x, int y)
{
  y += memory->width == 1 && !memory->classic ? 10 : 0;
  for (int i = 0; i < memory->n_words; i++)
    lw_circ_add_port (self, memory->n_words > 1 ? lw_circ_number_id (id, i) : id, direction, memory->width, x,
                      y + 10 * i);
  lw_box_add_box (&self->body, (LwBox){ 0, 0, x, y + 10 * memory->n_words + 10 });
}

/* After its first line, the text is in the form that we save, but for comments and line ends. */
static void
set_contents (LwCircItem *self)
{
  const char *body = strchr (lw_circ_text (self, "contents", ""), '\n');
  g_autoptr (GString) words = g_string_new (NULL);
  bool in_comment = false;

  for (const char *c = body; c && *c; c++) {
    in_comment = *c == '#' || (in_comment && *c != '\n');
    g_string_append_c (words, in_comment || g_ascii_isspace (*c) ? ' ' : *c);
  }

  g_autoptr (LwMemoryImage) image = lw_memory_image_from_text (words->str);
  if (image)
    lw_circ_set (self, "contents=%s", g_strdelimit (words->str, " ", ','));
  else
    lw_circ_report (self, _ ("The contents of a ROM in “%s” are damaged, and were left out"),
                    self->owner->chip->name);
}

static void
report_misalignment (LwCircItem *self)
{
  lw_circ_report (
      self, _ ("A memory in “%s” has several words a line, and may differ at an address that starts no line"),
      self->owner->chip->name);
}

static void
lay_out_rom (LwCircItem *self)
{
  Memory memory = read_memory (self);

  set_contents (self);
  if (self->file->evolution)
    add_data_ports (self, &memory, "out", OUT, 240, 60);
  else
    lw_circ_add_port (self, "out", OUT, memory.width, 0, 0);
  if (memory.n_words == 1 || !self->type)
    return;

  self->recipe = g_string_new (NULL);
  g_string_append_printf (self->recipe, "rom%s address:address out:out0\n", self->settings->str);
  for (int i = 1; i < memory.n_words; i++)
    g_string_append_printf (self->recipe,
                            "constant width=%1$d value=%2$d out:step%2$d\n"
                            "adder width=%1$d a:address b:step%2$d out:address%2$d\n"
                            "rom%3$s address:address%2$d out:out%2$d\n",
                            memory.address_width, i, self->settings->str);
  if (!lw_circ_flag (self, "misaligned", false))
    report_misalignment (self);
}

static void
lay_out_original_ram (LwCircItem *self, const Memory *memory)
{
  bool separate = lw_circ_is (self, "bus", "separate");
  bool clocked = !lw_circ_is (self, "bus", "asynch");

  lw_circ_set (self, "hold_on_unknown=true output_enable_pin=true %s%s",
               separate ? "" : "bus=shared write_pin=false", clocked ? "" : " trigger=high");
  lw_circ_add_port (self, separate ? "out" : "data", separate ? OUT : LW_DIRECTION_BOTH, memory->width, 0, 0);
  lw_circ_add_control (self, "output_enable", LW_HIGH, -50, 40);
  lw_circ_add_control (self, "clear", LW_LOW, -30, 40);
  if (clocked)
    lw_circ_add_port (self, "clock", IN, 1, -70, 40);
  if (!separate)
    return;

  lw_circ_add_port (self, "data", IN, memory->width, -140, 20);
  lw_circ_add_control (self, "write", LW_HIGH, -110, 40)->tied = true;
}

static void
add_bank (LwCircItem *self, int index, const char *settings)
{
  g_string_append_printf (self->recipe,
                          "and in0:write in1:enable%1$d out:write%1$d\n"
                          "ram%2$s pulled=true %3$s write:write%1$d data:data%1$d out:out%1$d clock:clock "
                          "clear:clear output_enable:output_enable\n",
                          index, self->settings->str, settings);
}

/* Appends a splitter or a merger between the bus @name and its bytes. */
static void
add_byte_joint (LwCircItem *self, const Memory *memory, const char *type, const char *name)
{
  g_string_append_printf (self->recipe, "%s width=%d group=8 bus:%s", type, memory->width, name);
  for (int i = 0; i < memory->n_bytes; i++)
    g_string_append_printf (self->recipe, " bits%d:%s%d", i, name, i);
  g_string_append_c (self->recipe, '\n');
}

static void
write_byte_recipe (LwCircItem *self, const Memory *memory)
{
  self->recipe = g_string_new (NULL);
  add_byte_joint (self, memory, "splitter", "data");
  for (int i = 0; i < memory->n_bytes; i++) {
    g_autofree char *settings = g_strdup_printf ("width=%d address:address", MIN (8, memory->width - 8 * i));
    add_bank (self, i, settings);
  }
  if (!memory->shared)
    add_byte_joint (self, memory, "merger", "out");
}

static void
write_line_recipe (LwCircItem *self, const Memory *memory)
{
  int n_low_bits = (int)g_bit_storage (memory->n_words - 1);
  g_autofree char *settings =
      g_strdup_printf ("address_width=%d address:line", memory->address_width - n_low_bits);

  if (memory->address_width <= n_low_bits) {
    lw_circ_refuse (self);
    return;
  }
  self->recipe = g_string_new (NULL);
  g_string_append_printf (self->recipe, "splitter width=%d branches=%d-%d bus:address bits0:line\n",
                          memory->address_width, memory->address_width - 1, n_low_bits);
  for (int i = 0; i < memory->n_words; i++)
    add_bank (self, i, settings);
  report_misalignment (self);
}

static bool
is_level_triggered (const LwCircItem *self)
{
  return lw_circ_choice (self, "trigger", "- high low") > 0;
}

/* Returns how far down the data ports start. */
static int
add_line_controls (LwCircItem *self, const Memory *memory)
{
  int top = memory->classic ? 40 : 70;
  int n_enables = memory->n_words > 1 ? memory->n_words : 0;

  lw_circ_add_port (self, "write", IN, 1, 0, memory->classic ? 30 : 50);
  if (memory->shared)
    lw_circ_add_control (self, "output_enable", LW_HIGH, 0, memory->classic ? 20 : 60);
  for (int i = 0; i < n_enables; i++)
    lw_circ_add_control (self, lw_circ_number_id ("enable", i), LW_HIGH, 0, top + 10 * i)->tied = true;
  lw_circ_add_port (self, "clock", IN, 1, 0, top + 10 * n_enables);
  lw_circ_set_trigger (self);
  if (is_level_triggered (self))
    lw_circ_set (self, "level_clock=true");
  return top + 10 * n_enables + 20;
}

/* Likewise. */
static int
add_byte_controls (LwCircItem *self, Memory *memory)
{
  lw_circ_set_trigger (self);
  lw_circ_set (self, "output_enable_pin=true keep_output=true");
  lw_circ_add_port (self, "write", IN, 1, 0, 50);
  lw_circ_add_control (self, "output_enable", LW_HIGH, 0, 60);
  if (is_level_triggered (self))
    return 80;

  if (memory->width > 8 && lw_circ_is (self, "byteenables", "byteEnables"))
    memory->n_bytes = (memory->width + 7) / 8;
  for (int i = 0; i < memory->n_bytes; i++)
    lw_circ_add_port (self, lw_circ_number_id ("enable", i), IN, 1, 0, 60 + 10 * (memory->n_bytes - i));
  lw_circ_add_port (self, "clock", IN, 1, 0, 70 + 10 * memory->n_bytes);
  if (!lw_circ_flag (self, "asyncread", false))
    lw_circ_set (self, "read=%s", lw_circ_is (self, "readbehav", "war") ? "before-write" : "after-write");
  return 90 + 10 * memory->n_bytes;
}

static void
lay_out_evolution_ram (LwCircItem *self, Memory *memory)
{
  bool has_clear = lw_circ_flag (self, "clearpin", false);
  bool by_line = lw_circ_is (self, "enables", "line");

  memory->shared = lw_circ_is (self, "databus", "bidir");
  memory->n_words = by_line ? memory->n_words : 1;
  lw_circ_set (self, "reset_output=true bus=%s clear_pin=%s", memory->shared ? "shared" : "separate",
               has_clear ? "true" : "false");
  if (has_clear)
    lw_circ_add_control (self, "clear", LW_LOW, 40, 0);

  int y = by_line ? add_line_controls (self, memory) : add_byte_controls (self, memory);
  if (memory->shared) {
    add_data_ports (self, memory, "data", LW_DIRECTION_BOTH, memory->classic ? 240 : 250, y);
  } else {
    add_data_ports (self, memory, "data", IN, 0, y);
    add_data_ports (self, memory, "out", OUT, 240, y);
  }

  if (self->type && memory->n_bytes > 0)
    write_byte_recipe (self, memory);
  else if (self->type && memory->n_words > 1)
    write_line_recipe (self, memory);
}

static void
lay_out_ram (LwCircItem *self)
{
  Memory memory = read_memory (self);

  lw_circ_set (self, "pull_data=true");

  if (self->file->evolution)
    lay_out_evolution_ram (self, &memory);
  else
    lay_out_original_ram (self, &memory);
}

const LwCircKind lw_circ_memory_kinds[] = { { "ROM", lay_out_rom, "rom" },
                                            { "RAM", lay_out_ram, "ram" },
                                            { 0 } };
