#include "lw-cli-dump.h"

#include "lw-replacement.h"
#include "vcd/lw-vcd.h"

#define CHUNK_SIZE (1 << 16)

struct _LwDump {
  char *path;
  LwReplacement *file;
  GError *error; /* The first in writing */
  GString *text;
  LwVcd *vcd;
  GArray *probes;
  guint64 free_time; /* The first that has not been written */
  guint64 lead;      /* How far time is ahead of ticks */
};

LwDump *
lw_dump_new (const char *path, const LwNetlist *netlist, GError **error)
{
  LwReplacement *file = lw_replacement_new (path, error);

  if (!file) {
    lw_cli_prefix_error (path, error);
    return NULL;
  }

  LwDump *self = g_new0 (LwDump, 1);
  self->path = g_strdup (path);
  self->file = file;
  self->text = g_string_new (NULL);
  self->vcd = lw_vcd_new (self->text, netlist->chip->name);
  self->probes = g_array_new (FALSE, FALSE, sizeof (LwProbe));
  for (guint i = 0; i < netlist->chip->shape->n_pins; i++) {
    LwProbe probe;

    lw_probe_init_pin (&probe, netlist, i);
    lw_dump_add (self, netlist->chip->shape->pins[i].name, &probe);
  }
  return self;
}

void
lw_dump_free (LwDump *self)
{
  lw_replacement_free (self->file);
  g_clear_error (&self->error);
  lw_vcd_free (self->vcd);
  g_string_free (self->text, TRUE);
  g_array_unref (self->probes);
  g_free (self->path);
  g_free (self);
}

void
lw_dump_add (LwDump *self, const char *name, const LwProbe *probe)
{
  lw_vcd_add_signal (self->vcd, name, probe->width);
  g_array_append_vals (self->probes, probe, 1);
}

static void
flush (LwDump *self)
{
  if (!self->error)
    lw_replacement_write (self->file, self->text->str, self->text->len, &self->error);
  g_string_truncate (self->text, 0);
}

/* Rows of vectors, and --clock, change inputs without a tick passing. Each such change gets a unit of time
 * to itself, or only the last of them could be seen. */
static guint64
get_time (const LwDump *self, const LwEngine *engine)
{
  return MAX (lw_engine_get_tick (engine) + self->lead, self->free_time);
}

void
lw_dump_sample (LwDump *self, const LwEngine *engine)
{
  guint64 time = get_time (self, engine);

  for (guint i = 0; i < self->probes->len; i++)
    if (lw_vcd_set (self->vcd, time, i, lw_probe_read (&g_array_index (self->probes, LwProbe, i), engine))) {
      self->free_time = time + 1;
      self->lead = time - lw_engine_get_tick (engine);
    }
  if (self->text->len >= CHUNK_SIZE)
    flush (self);
}

bool
lw_dump_finish (LwDump *self, const LwEngine *engine, GError **error)
{
  lw_vcd_end (self->vcd, lw_engine_get_tick (engine) + self->lead + 1);
  flush (self);
  if (!self->error && lw_replacement_finish (self->file, &self->error))
    return true;
  g_propagate_error (error, g_steal_pointer (&self->error));
  lw_cli_prefix_error (self->path, error);
  return false;
}
