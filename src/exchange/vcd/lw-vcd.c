#include "lw-vcd.h"

#include "lw-problem.h"
#include "lw-unique.h"

#include <string.h>

#define MAX_NAME_LENGTH 200

typedef struct {
  guint width;
  bool written;
  LwValue value;
} Signal;

struct _LwVcd {
  GString *text;
  GArray *signals;
  GHashTable *names;
  bool started;
  guint64 time;
};

/* A name is one word, in which readers give a meaning to $, brackets, dots and more. */
static char *
make_identifier (const char *name)
{
  GString *word = g_string_new (NULL);

  for (; *name && word->len < MAX_NAME_LENGTH; name = g_utf8_next_char (name)) {
    gunichar c = g_utf8_get_char (name);
    bool plain = c < 0x80 ? g_ascii_isalnum (c) || strchr ("~!'+-/", (int)c) : g_unichar_isgraph (c);

    g_string_append_unichar (word, plain ? c : '_');
  }
  if (word->len == 0)
    g_string_append_c (word, '_');
  return g_string_free (word, FALSE);
}

LwVcd *
lw_vcd_new (GString *text, const char *scope)
{
  LwVcd *self = g_new0 (LwVcd, 1);
  g_autofree char *word = make_identifier (scope);

  self->text = text;
  self->signals = g_array_new (FALSE, FALSE, sizeof (Signal));
  self->names = lw_unique_names_new ();
  g_string_append_printf (text, "$version Latchwork %s $end\n$timescale 1 ms $end\n$scope module %s $end\n",
                          LW_VERSION, word);
  return self;
}

void
lw_vcd_free (LwVcd *self)
{
  g_array_unref (self->signals);
  g_hash_table_unref (self->names);
  g_free (self);
}

static void
append_code (GString *text, guint signal)
{
  do {
    g_string_append_c (text, 'A' + signal % 26);
    signal /= 26;
  } while (signal > 0);
}

void
lw_vcd_add_signal (LwVcd *self, const char *name, guint width)
{
  g_autofree char *word = make_identifier (name);
  g_autofree char *unique = lw_unique_claim (self->names, word);
  Signal signal = { width };

  g_string_append_printf (self->text, "$var wire %u ", width);
  append_code (self->text, self->signals->len);
  g_string_append_printf (self->text, width > 1 ? " %s [%u:0] $end\n" : " %s $end\n", unique, width - 1);
  g_array_append_val (self->signals, signal);
}

static void
go_to (LwVcd *self, guint64 time)
{
  if (!self->started)
    g_string_append (self->text, "$upscope $end\n$enddefinitions $end\n");
  if (!self->started || time > self->time)
    g_string_append_printf (self->text, "#%" G_GUINT64_FORMAT "\n", time);
  self->started = true;
  self->time = MAX (self->time, time);
}

bool
lw_vcd_set (LwVcd *self, guint64 time, guint index, LwValue value)
{
  Signal *signal = &g_array_index (self->signals, Signal, index);

  if (signal->written && lw_value_equal (signal->value, value))
    return false;
  signal->written = true;
  signal->value = value;

  go_to (self, time);
  if (signal->width > 1)
    g_string_append_c (self->text, 'b');
  for (guint bit = signal->width; bit-- > 0;)
    g_string_append_c (self->text, "01zx"[lw_value_get_level (value, bit)]);
  if (signal->width > 1)
    g_string_append_c (self->text, ' ');
  append_code (self->text, index);
  g_string_append_c (self->text, '\n');
  return true;
}

void
lw_vcd_end (LwVcd *self, guint64 time)
{
  go_to (self, time);
}

/* Writes each trace's last value of @tick, and returns the next tick in which any changes. */
static guint64
write_tick (LwVcd *vcd, const GPtrArray *traces, guint32 *positions, guint64 tick)
{
  guint64 next = LW_NEVER;

  for (guint i = 0; i < traces->len; i++) {
    const LwTrace *trace = traces->pdata[i];

    while (positions[i] < trace->length && lw_trace_get_change (trace, positions[i])->tick <= tick)
      positions[i]++;
    if (positions[i] > 0)
      lw_vcd_set (vcd, tick, i, lw_trace_get_change (trace, positions[i] - 1)->value);
    if (positions[i] < trace->length)
      next = MIN (next, lw_trace_get_change (trace, positions[i])->tick);
  }
  return next;
}

GBytes *
lw_vcd_write_recording (const LwRecording *recording, const LwProject *project, const LwChip *chip)
{
  GString *text = g_string_new (NULL);
  g_autoptr (LwVcd) vcd = lw_vcd_new (text, chip->name);
  g_autoptr (GPtrArray) traces = g_ptr_array_new ();
  g_autofree guint32 *positions = g_new0 (guint32, recording->traces->len + 1);
  guint64 tick = 0;

  for (guint i = 0; i < recording->traces->len; i++) {
    const LwWaveform *waveform = &g_array_index (recording->waveforms, LwWaveform, i);
    LwTrace *trace = recording->traces->pdata[i];
    g_autofree char *name = lw_project_describe_pin (project, chip, waveform->path, waveform->end);
    if (!name || trace->length == 0)
      continue;

    /* The dump starts where every signal is known, since the format cannot say "not recorded". */
    tick = MAX (tick, lw_trace_get_change (trace, 0)->tick);
    lw_vcd_add_signal (vcd, name, trace->width);
    g_ptr_array_add (traces, trace);
  }
  while (tick != LW_NEVER)
    tick = write_tick (vcd, traces, positions, tick);
  lw_vcd_end (vcd, recording->last_tick + 1);
  return g_string_free_to_bytes (text);
}
