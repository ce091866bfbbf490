#include "lw-worker.h"

#include "lw-engine-memory.h"
#include "lw-inspect.h"
#include "lw-probe.h"

#include <pthread.h>
#include <time.h>

/* All in microseconds. */
#define SLICE 4000
#define FRAME_INTERVAL 16000
#define RATE_INTERVAL 500000
#define MAX_BACKLOG 250000
#define FOREVER G_MAXINT64

typedef struct {
  gint64 time;
  guint64 tick;
} Moment;

struct _LwWorker {
  GThread *thread;
  GCancellable *quitting;
  GSource *frame_source;

  /* Plain pthreads, which ThreadSanitizer understands. The lock guards the three fields after it. */
  pthread_cond_t wakeup;
  pthread_mutex_t lock;
  GQueue commands;
  GQueue answers;
  LwFrame *frame;

  /* The rest belongs to the simulator thread. */
  LwProject *project;
  LwId chip;
  GThread *compiler;
  LwProject *compiled_project; /* The last one given to the compiler */
  LwId compiled_chip;
  char *error;
  LwEngine *engine;

  bool running;
  guint64 rate;
  Moment paced_from;
  Moment measured_from;
  double rate_reached;

  GArray *path;
  LwSnapshot *snapshot;
  GPtrArray *observers;
  bool changed; /* Since the last frame */
  gint64 next_frame;
};

void
lw_frame_free (LwFrame *self)
{
  g_array_unref (self->path);
  g_clear_pointer (&self->snapshot, lw_snapshot_unref);
  g_ptr_array_unref (self->problems);
  g_free (self->error);
  g_free (self);
}

static void
free_command (gpointer data)
{
  LwCommand *command = data;

  g_clear_pointer (&command->project, lw_project_unref);
  g_clear_pointer (&command->netlist, lw_netlist_unref);
  g_clear_pointer (&command->path, g_array_unref);
  g_clear_pointer (&command->words, g_array_unref);
  g_clear_error (&command->error);
  g_free (command);
}

void
lw_worker_send (LwWorker *self, LwCommand command)
{
  LwCommand *queued = g_memdup2 (&command, sizeof command);

  pthread_mutex_lock (&self->lock);
  g_queue_push_tail (&self->commands, queued);
  pthread_cond_signal (&self->wakeup);
  pthread_mutex_unlock (&self->lock);
}

static LwFrame *
swap_frame (LwWorker *self, LwFrame *frame)
{
  pthread_mutex_lock (&self->lock);
  LwFrame *previous = self->frame;
  self->frame = frame;
  pthread_mutex_unlock (&self->lock);
  return previous;
}

LwFrame *
lw_worker_take_frame (LwWorker *self)
{
  return swap_frame (self, NULL);
}

void
lw_answer_free (LwAnswer *self)
{
  if (self->result && self->observer->funcs.free_result)
    self->observer->funcs.free_result (self->result);
  g_free (self);
}

LwAnswer *
lw_worker_take_answer (LwWorker *self)
{
  pthread_mutex_lock (&self->lock);
  LwAnswer *answer = g_queue_pop_head (&self->answers);
  pthread_mutex_unlock (&self->lock);
  return answer;
}

static void
post_answer (LwWorker *self, LwAnswer answer)
{
  LwAnswer *queued = g_memdup2 (&answer, sizeof answer);
  LwAnswer *missed = NULL;

  pthread_mutex_lock (&self->lock);
  for (GList *link = self->answers.head; link && !missed; link = link->next)
    if (((LwAnswer *)link->data)->observer == answer.observer)
      missed = link->data;
  g_queue_remove (&self->answers, missed);
  pthread_mutex_unlock (&self->lock);
  g_clear_pointer (&missed, lw_answer_free);

  pthread_mutex_lock (&self->lock);
  g_queue_push_tail (&self->answers, queued);
  pthread_mutex_unlock (&self->lock);
}

static void
answer (LwWorker *self, LwObserver *observer, bool last)
{
  bool current = self->engine && lw_engine_get_netlist (self->engine)->chip->id == self->chip;

  post_answer (
      self,
      (LwAnswer){ observer, observer->funcs.look (current ? self->engine : NULL, observer->data), last });
}

static void
forget (LwWorker *self, guint id)
{
  for (guint i = 0; i < self->observers->len; i++)
    if (((LwObserver *)self->observers->pdata[i])->id == id)
      post_answer (self, (LwAnswer){ g_ptr_array_remove_index (self->observers, i), NULL, true });
}

/* The two fields that this reads are left alone until it has been joined. */
static gpointer
compile (gpointer data)
{
  LwWorker *self = data;
  LwCommand result = { .kind = LW_COMMAND_COMPILED };

  result.netlist = lw_netlist_compile (self->compiled_project,
                                       lw_project_find_chip (self->compiled_project, self->compiled_chip),
                                       self->quitting, &result.error);
  lw_worker_send (self, result);
  return NULL;
}

static void
compile_if_outdated (LwWorker *self)
{
  if (self->compiler || !self->project || !lw_project_find_chip (self->project, self->chip))
    return;
  if (self->compiled_project && self->compiled_chip == self->chip &&
      lw_project_same_circuit (self->compiled_project, self->project))
    return;

  g_clear_pointer (&self->compiled_project, lw_project_unref);
  self->compiled_project = lw_project_ref (self->project);
  self->compiled_chip = self->chip;
  self->compiler = g_thread_new ("compiler", compile, self);
}

static Moment
get_moment (const LwWorker *self)
{
  return (Moment){ g_get_monotonic_time (), self->engine ? lw_engine_get_tick (self->engine) : 0 };
}

static void
restart_pacing (LwWorker *self)
{
  self->paced_from = self->measured_from = get_moment (self);
}

static void
replace_engine (LwWorker *self, const LwNetlist *netlist, void (*carry) (LwEngine *, const LwEngine *))
{
  g_autoptr (LwEngine) previous = g_steal_pointer (&self->engine);

  if (netlist) {
    self->engine = lw_engine_new (netlist);
    if (previous && lw_engine_get_netlist (previous)->chip->id == netlist->chip->id)
      carry (self->engine, previous);
    lw_engine_power_on (self->engine, self->quitting);
  }
  restart_pacing (self);
}

static void
finish_compiling (LwWorker *self, const LwCommand *command)
{
  g_thread_join (g_steal_pointer (&self->compiler));
  g_free (self->error);
  self->error = command->error ? g_strdup (command->error->message) : NULL;
  replace_engine (self, command->netlist, lw_engine_carry);
}

static void
send_event (LwWorker *self, const LwCommand *command)
{
  const LwNetlist *netlist = lw_engine_get_netlist (self->engine);
  g_auto (LwInstance) instance = { 0 };

  if (lw_instance_find (&instance, netlist->top, (LwId *)command->path->data, command->path->len) &&
      lw_instance_enter (&instance, command->id, &instance))
    for (guint i = 0; i < instance.body->units->len; i++)
      lw_engine_send_event (self->engine, instance.first_unit + i, &command->event);
}

static void
operate_engine (LwWorker *self, const LwCommand *command)
{
  const LwNetlist *netlist = lw_engine_get_netlist (self->engine);

  if (command->kind == LW_COMMAND_TICK) {
    lw_engine_run (self->engine, 1, NULL);
    return;
  }
  if (command->kind == LW_COMMAND_RESET) {
    replace_engine (self, netlist, lw_engine_carry_inputs);
    return;
  }

  if (command->kind == LW_COMMAND_KEY) {
    lw_engine_send_key (self->engine, &command->event);
  } else if (command->kind == LW_COMMAND_EVENT) {
    send_event (self, command);
  } else if (command->kind == LW_COMMAND_WRITE) {
    LwMemory memory;
    if (lw_memory_find (&memory, netlist, (LwId *)command->path->data, command->path->len, command->id))
      lw_memory_write (&memory, self->engine, command->number, (LwValue *)command->words->data,
                       command->words->len);
  } else {
    guint32 unit =
        lw_netlist_find_input (netlist, (LwId *)command->path->data, command->path->len, command->id);
    if (unit != LW_NONE)
      lw_engine_set_input (self->engine, unit, command->value);
  }
  lw_engine_settle (self->engine);
}

static void
obey (LwWorker *self, LwCommand *command)
{
  self->changed = true;
  switch (command->kind) {
  case LW_COMMAND_PROJECT:
    g_clear_pointer (&self->project, lw_project_unref);
    self->project = g_steal_pointer (&command->project);
    self->chip = command->id;
    break;
  case LW_COMMAND_COMPILED:
    finish_compiling (self, command);
    break;
  case LW_COMMAND_WATCH:
    g_array_unref (self->path);
    self->path = g_steal_pointer (&command->path);
    self->next_frame = 0;
    break;
  case LW_COMMAND_RUN:
  case LW_COMMAND_RATE:
    if (command->kind == LW_COMMAND_RUN)
      self->running = command->number;
    else
      self->rate = command->number;
    self->rate_reached = 0;
    restart_pacing (self);
    break;
  case LW_COMMAND_OBSERVE:
    g_ptr_array_add (self->observers, command->observer);
    break;
  case LW_COMMAND_QUERY:
    answer (self, command->observer, true);
    break;
  case LW_COMMAND_FORGET:
    forget (self, command->number);
    break;
  case LW_COMMAND_QUIT:
    break;
  default:
    if (self->engine)
      operate_engine (self, command);
  }
}

static void
measure_rate (LwWorker *self, Moment now)
{
  if (now.time - self->measured_from.time < RATE_INTERVAL)
    return;
  self->rate_reached = (double)(now.tick - self->measured_from.tick) * G_USEC_PER_SEC /
                       (double)(now.time - self->measured_from.time);
  self->measured_from = now;
}

/* Runs the ticks that are due by now, for a slice of time at most. */
static void
advance (LwWorker *self)
{
  Moment now = get_moment (self);
  gint64 end = now.time + SLICE;
  guint64 target = self->rate == LW_UNLIMITED_RATE
                       ? G_MAXINT64
                       : self->paced_from.tick + (guint64)((double)(now.time - self->paced_from.time) *
                                                           (double)self->rate / G_USEC_PER_SEC);
  guint batch = 1;

  /* Reading the time costs as much as a small tick, so the batches grow while they are quick. */
  while (now.tick < target && now.time < end) {
    gint64 start = now.time;

    for (guint i = 0; i < batch && now.tick < target; i++) {
      guint64 due = lw_engine_get_next_due (self->engine, true);
      if (due == LW_NEVER && self->rate == LW_UNLIMITED_RATE)
        return;
      self->changed |= due <= target - now.tick;
      now.tick += lw_engine_step (self->engine, target - now.tick, true);
    }
    now.time = g_get_monotonic_time ();
    batch = now.time - start < 50 ? 2 * batch : 1;
  }

  /* A circuit too slow for its rate must not run up a debt of ticks. */
  if (self->rate != LW_UNLIMITED_RATE &&
      (double)(target - now.tick) > 1 + (double)self->rate * MAX_BACKLOG / G_USEC_PER_SEC)
    self->paced_from = now;
  measure_rate (self, now);
}

static gint64
get_next_tick_time (LwWorker *self)
{
  guint64 due = self->engine && self->running ? lw_engine_get_next_due (self->engine, true) : LW_NEVER;

  if (due == LW_NEVER)
    return FOREVER;
  if (self->rate == LW_UNLIMITED_RATE)
    return 0;

  double wait = (double)(lw_engine_get_tick (self->engine) + due - self->paced_from.tick) * G_USEC_PER_SEC /
                (double)self->rate;
  gint64 time = self->paced_from.time + (gint64)MIN (wait, 1e15) + 1;
  gint64 now = g_get_monotonic_time ();

  /* Having caught up, it lets ticks gather rather than waking for each. */
  return time <= now - SLICE ? 0 : MAX (time, now + SLICE / 4);
}

static void
describe_engine (LwWorker *self, LwFrame *frame)
{
  g_autoptr (LwSnapshot) snapshot =
      lw_engine_take_snapshot (self->engine, self->project, (LwId *)self->path->data, self->path->len);

  if (!lw_snapshot_equal (snapshot, self->snapshot)) {
    g_clear_pointer (&self->snapshot, lw_snapshot_unref);
    self->snapshot = g_steal_pointer (&snapshot);
  }
  frame->snapshot = self->snapshot ? lw_snapshot_ref (self->snapshot) : NULL;
  frame->idle = lw_engine_get_next_due (self->engine, true) == LW_NEVER;
  frame->tick = lw_engine_get_tick (self->engine);
  frame->cycle_ticks = lw_engine_get_cycle_ticks (self->engine);
  frame->n_cells = lw_engine_get_netlist (self->engine)->n_cells;
  frame->rate = self->rate_reached;
  lw_engine_list_problems (self->engine, self->project, frame->problems);
}

static void
publish_frame (LwWorker *self)
{
  gint64 start = g_get_monotonic_time ();
  LwFrame *frame = g_new0 (LwFrame, 1);

  frame->path = g_array_ref (self->path);
  frame->problems = lw_problems_new ();
  frame->error = g_strdup (self->error);
  frame->compiling = self->compiler != NULL;
  if (self->engine && lw_engine_get_netlist (self->engine)->chip->id == self->chip)
    describe_engine (self, frame);

  for (guint i = 0; i < self->observers->len; i++)
    answer (self, self->observers->pdata[i], false);

  LwFrame *missed = swap_frame (self, frame);
  g_clear_pointer (&missed, lw_frame_free);
  g_source_set_ready_time (self->frame_source, 0);

  /* A huge sheet gets fewer frames, so that looking never takes more than a twentieth of the time. */
  self->changed = false;
  self->next_frame = start + MAX (FRAME_INTERVAL, 20 * (g_get_monotonic_time () - start));
}

static GQueue
wait_for_commands (LwWorker *self, gint64 until)
{
  struct timespec deadline = { until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000 };

  pthread_mutex_lock (&self->lock);
  while (self->commands.length == 0 && until > g_get_monotonic_time ())
    if (until == FOREVER)
      pthread_cond_wait (&self->wakeup, &self->lock);
    else
      pthread_cond_clockwait (&self->wakeup, &self->lock, CLOCK_MONOTONIC, &deadline);

  GQueue commands = self->commands;
  g_queue_init (&self->commands);
  pthread_mutex_unlock (&self->lock);
  return commands;
}

static gpointer
work (gpointer data)
{
  LwWorker *self = data;

  while (!g_cancellable_is_cancelled (self->quitting)) {
    gint64 next_tick = get_next_tick_time (self);
    GQueue commands = wait_for_commands (self, MIN (next_tick, self->changed ? self->next_frame : FOREVER));
    bool commanded = commands.length > 0;

    /* First, so that an input arrives at the tick that the time has reached while sleeping. */
    if (self->engine && self->running)
      advance (self);
    for (LwCommand *command; (command = g_queue_pop_head (&commands)); free_command (command))
      obey (self, command);
    if (commanded)
      compile_if_outdated (self);
    if (self->changed && g_get_monotonic_time () >= self->next_frame)
      publish_frame (self);
  }

  if (self->compiler)
    g_thread_join (self->compiler);
  return NULL;
}

LwWorker *
lw_worker_new (GSource *frame_source)
{
  LwWorker *self = g_new0 (LwWorker, 1);

  self->quitting = g_cancellable_new ();
  self->frame_source = frame_source;
  self->path = lw_path_new ();
  self->observers = g_ptr_array_new ();
  pthread_mutex_init (&self->lock, NULL);
  pthread_cond_init (&self->wakeup, NULL);
  self->thread = g_thread_new ("simulator", work, self);
  return self;
}

void
lw_worker_free (LwWorker *self)
{
  g_cancellable_cancel (self->quitting);
  lw_worker_send (self, (LwCommand){ .kind = LW_COMMAND_QUIT });
  g_thread_join (self->thread);

  g_queue_clear_full (&self->commands, free_command);
  g_queue_clear_full (&self->answers, (GDestroyNotify)lw_answer_free);
  g_ptr_array_unref (self->observers);
  g_clear_pointer (&self->frame, lw_frame_free);
  g_clear_pointer (&self->snapshot, lw_snapshot_unref);
  g_clear_pointer (&self->engine, lw_engine_free);
  g_clear_pointer (&self->project, lw_project_unref);
  g_clear_pointer (&self->compiled_project, lw_project_unref);
  g_array_unref (self->path);
  g_free (self->error);
  g_object_unref (self->quitting);
  pthread_cond_destroy (&self->wakeup);
  pthread_mutex_destroy (&self->lock);
  g_free (self);
}
