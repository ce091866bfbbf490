/* Adds a row to a test whenever the circuit comes to rest in a new state.
 *
 * A test starts from power-on and counts whole clock cycles. So recording first puts the circuit where the
 * test ends, and a circuit with a clock is recorded paused, a step at a time. */
#include "lw-test-panel.h"

#include "lw-simulator-queries.h"

static guint
find_cycles_column (const LwTable *table)
{
  guint column = 0;

  while (column < table->n_columns && g_ascii_strcasecmp (table->columns[column], LW_CYCLES_COLUMN) != 0)
    column++;
  return column;
}

static void
add_row (LwTestPanel *self, const char *const *cells, guint64 n_cycles)
{
  const LwTable *table = lw_test_panel_get_table (self);
  guint row = table->rows->len;
  guint column = find_cycles_column (table);
  LwTable *longer = lw_table_splice_rows (table, row, 0, cells);

  if (n_cycles > 0) {
    g_autoptr (LwTable) timed =
        lw_table_splice_columns (longer, column, 0, column == table->n_columns ? LW_CYCLES_COLUMN : NULL);
    g_autofree char *count = g_strdup_printf ("%" G_GUINT64_FORMAT, n_cycles);

    lw_table_unref (longer);
    longer = lw_table_with_cell (timed, row, column, count);
  }
  lw_test_panel_replace_table (self, longer, _ ("Record Row"));
  lw_grid_select (self->grid, row, self->grid->column);
}

static void frame_cb (LwTestPanel *self);

static void
row_recorded_cb (const char *const *cells, gpointer data)
{
  LwTestPanel *self = data;
  const LwFrame *frame = lw_workspace_get_frame (self->workspace);
  const LwTable *table = lw_test_panel_get_table (self);
  bool first = !self->recording.cells;
  guint64 tick = self->recording.answer_tick;

  self->recording.waiting = false;
  if (!cells || !frame || !table || (!first && tick < self->recording.row_tick)) {
    lw_test_panel_set_recording (self, false);
    return;
  }

  guint64 elapsed = first || frame->cycle_ticks == 0 ? 0 : tick - self->recording.row_tick;
  bool is_new = first ? table->rows->len == 0
                      : elapsed > 0 || !g_strv_equal (cells, (const char *const *)self->recording.cells);

  /* No row can stand for part of a cycle. */
  if (elapsed > 0 && elapsed % frame->cycle_ticks != 0)
    return;
  g_strfreev (self->recording.cells);
  self->recording.cells = g_strdupv ((GStrv)cells);
  self->recording.row_tick = tick;
  if (is_new)
    add_row (self, cells, elapsed > 0 ? elapsed / frame->cycle_ticks : 0);
  /* Without a clock, running only lets delays and pulses play out. */
  if (first && frame->cycle_ticks == 0)
    lw_workspace_set_running (self->workspace, true);
  frame_cb (self);
}

static gpointer
look_at_tick (const LwEngine *engine, gpointer data)
{
  guint64 tick = engine ? lw_engine_get_tick (engine) : 0;

  return g_memdup2 (&tick, sizeof tick);
}

static void
note_tick (gpointer tick, gpointer self)
{
  ((LwTestPanel *)self)->recording.answer_tick = *(guint64 *)tick;
}

/* The tick is asked for too, since the latest frame may be older or newer than the answer. */
static void
ask_for_row (LwTestPanel *self)
{
  static const LwObserverFuncs funcs = { look_at_tick, note_tick, g_free };
  LwSimulator *simulator = lw_workspace_get_simulator (self->workspace);

  self->recording.waiting = true;
  lw_pending_set (&self->recording.tick_query, simulator, lw_simulator_query (simulator, &funcs, self));
  lw_pending_set (&self->recording.query, simulator,
                  lw_simulator_record_row (simulator, lw_test_panel_get_table (self), row_recorded_cb, self));
}

static void
frame_cb (LwTestPanel *self)
{
  const LwFrame *frame = lw_workspace_get_frame (self->workspace);
  bool clocked = frame->cycle_ticks > 0;

  if (self->is_recording && clocked && lw_workspace_is_running (self->workspace)) {
    lw_test_panel_set_recording (self, false);
    lw_workspace_say (self->workspace, _ ("Recording has stopped. To record a clock, step it by cycles."));
  }
  if (!self->is_recording || self->recording.waiting || frame->wave < frame->n_waves ||
      (!clocked && !frame->idle) ||
      (frame->snapshot == self->recording.snapshot && frame->tick == self->recording.tick))
    return;

  g_clear_pointer (&self->recording.snapshot, lw_snapshot_unref);
  self->recording.snapshot = frame->snapshot ? lw_snapshot_ref (frame->snapshot) : NULL;
  self->recording.tick = frame->tick;
  ask_for_row (self);
}

void
lw_test_panel_set_recording (LwTestPanel *self, bool active)
{
  const LwTable *table = lw_test_panel_get_table (self);

  if (active == self->is_recording)
    return;
  self->is_recording = active;
  lw_pending_clear (&self->recording.query);
  g_clear_pointer (&self->recording.cells, g_strfreev);
  if (active) {
    LwSimulator *simulator = lw_workspace_pause (self->workspace);

    if (table->rows->len > 0)
      lw_simulator_play_vectors (simulator, table, table->rows->len - 1);
    else
      lw_simulator_reset (simulator);
    ask_for_row (self);
  }
  g_object_notify (G_OBJECT (self), "is-recording");
}

void
lw_test_panel_setup_recording (LwTestPanel *self)
{
  lw_follow (self->workspace, "frame", frame_cb, self);
}
