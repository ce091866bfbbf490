/* The body of a file. Elements are maps of properties since version 4.1, and flat records before. */
#include "lw-panda-file.h"

#include "lw-failure.h"
#include "lw-panda-stream.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define TAG_WIRE 65538
#define TAG_ELEMENT 65539
#define MAX_PORTS 1024

#define SINCE(major, minor) (self->version >= LW_IMPORT_VERSION (major, minor, 0))

typedef struct {
  guint64 key;
  LwPandaPort port;
  bool is_output;
} KeyedPort;

typedef struct {
  LwPandaStream *stream;
  guint version;
  LwPandaFile *file;
  GHashTable *ports; /* KeyedPort, by its key */
} Parser;

static const struct {
  guint min_inputs, max_inputs, min_outputs, max_outputs;
  int flat_rotation; /* Flat records are from before these were drawn facing right */
  bool has_tail;
} types[LW_PANDA_N_TYPES] = {
  [LW_PANDA_BUTTON] = { 0, 0, 1, 1, 90, true },
  [LW_PANDA_SWITCH] = { 0, 0, 1, 1, 90, true },
  [LW_PANDA_CLOCK] = { 0, 0, 1, 1, 90, true },
  [LW_PANDA_ROTARY] = { 0, 0, 2, 16, 90, true },
  [LW_PANDA_VCC... LW_PANDA_GND] = { 0, 0, 1, 1, 90 },
  [LW_PANDA_NOT] = { 1, 1, 1, 1, -90 },
  [LW_PANDA_AND... LW_PANDA_NOR] = { 2, 8, 1, 1, -90 },
  [LW_PANDA_XOR... LW_PANDA_XNOR] = { 2, 8, 1, 1, -90 },
  [LW_PANDA_NODE] = { 1, 1, 1, 1, 0, true },
  [LW_PANDA_MUX] = { 3, 11, 1, 1 },
  [LW_PANDA_DEMUX] = { 2, 4, 2, 8 },
  [LW_PANDA_TRUTH_TABLE] = { 2, 8, 1, 8, -90, true },
  [LW_PANDA_D_LATCH] = { 2, 2, 2, 2 },
  [LW_PANDA_SR_LATCH] = { 2, 2, 2, 2 },
  [LW_PANDA_D_FLIP_FLOP] = { 4, 4, 2, 2 },
  [LW_PANDA_T_FLIP_FLOP] = { 4, 4, 2, 2 },
  [LW_PANDA_JK_FLIP_FLOP... LW_PANDA_SR_FLIP_FLOP] = { 5, 5, 2, 2 },
  [LW_PANDA_LED] = { 1, 4, 0, 0, -90, true },
  [LW_PANDA_DISPLAY_7] = { 8, 8, 0, 0, 0, true },
  [LW_PANDA_DISPLAY_14] = { 15, 15, 0, 0, 0, true },
  [LW_PANDA_DISPLAY_16] = { 17, 17, 0, 0, 0, true },
  [LW_PANDA_BUZZER] = { 1, 1, 0, 0, -90, true },
  [LW_PANDA_AUDIO_BOX] = { 1, 1, 0, 0, -90, true },
  [LW_PANDA_IC] = { 0, MAX_PORTS, 0, MAX_PORTS, -90, true },
};

static void
add_port (Parser *self, guint64 key, guint index, bool is_output)
{
  KeyedPort port = { key, { self->file->elements->len - 1, index }, is_output };

  g_hash_table_add (self->ports, g_memdup2 (&port, sizeof port));
}

static double
get_note_frequency (const char *note)
{
  static const char *const names[] = { "C6", "D6", "E6", "F6", "G6", "A6", "B6", "C7", "A7", "B7" };
  static const double frequencies[] = { 1047, 1175, 1319, 1397, 1568, 1760, 1976, 2093, 3520, 3951 };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_strcmp0 (note, names[i]) == 0)
      return frequencies[i];
  return frequencies[0];
}

static guint
read_port_maps (Parser *self, guint64 first_key, guint minimum, bool is_output)
{
  guint n_ports = lw_panda_read_count (self->stream, 4, MAX_PORTS);

  for (guint i = 0; i < n_ports && !self->stream->fault; i++) {
    g_autoptr (GHashTable) map = lw_panda_read_map (self->stream);
    const char *field = g_hash_table_contains (map, "ptr") ? "ptr" : "serialId";

    add_port (self,
              g_hash_table_contains (map, field) ? lw_panda_map_get_integer (map, field) : first_key + i, i,
              is_output);
  }
  for (guint i = n_ports; SINCE (101, 0) && i < minimum; i++)
    add_port (self, first_key + i, i, is_output);
  return MAX (n_ports, minimum);
}

static void
read_tail_map (Parser *self, LwPandaElement *element)
{
  static const char *const text_keys[] = { "color", "audiobox", "name", "fileName", "blobName" };
  g_autoptr (GHashTable) tail = lw_panda_read_map (self->stream);
  guint64 wireless = lw_panda_map_get_integer (tail, "wirelessMode");
  GBytes *table = lw_panda_map_get_bytes (tail, "key");

  element->locked = lw_panda_map_get_integer (tail, "locked");
  element->state = lw_panda_map_get_integer (tail, element->type == LW_PANDA_ROTARY ? "currentPort" : "isOn");
  if (element->type == LW_PANDA_BUZZER)
    element->frequency = get_note_frequency (lw_panda_map_get_text (tail, "note"));
  element->frequency = lw_panda_map_get_real (tail, "frequency", element->frequency);
  element->delay = SINCE (4, 3) ? lw_panda_map_get_real (tail, "delay", 0) : 0;
  element->volume = lw_panda_map_get_real (tail, "volume", element->volume);
  element->wireless = wireless <= LW_PANDA_RECEIVER ? wireless : LW_PANDA_WIRED;
  element->table = table ? g_bytes_ref (table) : NULL;
  for (guint i = 0; i < G_N_ELEMENTS (text_keys) && !element->text; i++)
    element->text = g_strdup (lw_panda_map_get_text (tail, text_keys[i]));
}

/* Those built into wiRedPanda start with a colon. */
static void
note_picture (LwPandaElement *element, const char *path)
{
  element->has_picture |= path && *path && *path != ':';
}

static void
read_maps (Parser *self, LwPandaElement *element)
{
  g_autoptr (GHashTable) map = lw_panda_read_map (self->stream);
  const LwPandaValue *position = g_hash_table_lookup (map, "pos");
  guint64 first_key = lw_panda_map_get_integer (map, "id") << 16;
  LwPandaType type = element->type;

  if (position)
    element->position = (LwPoint){ position->real, position->second_real };
  element->rotation = lw_panda_map_get_real (map, "rotation", 0);
  element->flipped_x = lw_panda_map_get_integer (map, "flippedX");
  element->flipped_y = lw_panda_map_get_integer (map, "flippedY");
  element->label = g_strdup (lw_panda_map_get_text (map, "label"));
  element->key = lw_panda_map_get_integer (map, "trigger");
  element->n_inputs = read_port_maps (self, first_key, types[type].min_inputs, false);
  element->n_outputs = read_port_maps (self, first_key + element->n_inputs, types[type].min_outputs, true);

  for (guint pictures = lw_panda_read_count (self->stream, 4, MAX_PORTS); pictures > 0; pictures--) {
    g_autoptr (GHashTable) picture = lw_panda_read_map (self->stream);
    note_picture (element, lw_panda_map_get_text (picture, "skinName"));
  }
  if (types[type].has_tail && (type != LW_PANDA_TRUTH_TABLE || SINCE (4, 2)) &&
      (type != LW_PANDA_NODE || SINCE (4, 4)))
    read_tail_map (self, element);
}

static guint
read_flat_ports (Parser *self, guint minimum, bool is_output)
{
  guint n_ports = lw_panda_read_count (self->stream, 8, MAX_PORTS);

  for (guint i = 0; i < n_ports && !self->stream->fault; i++) {
    add_port (self, lw_panda_read_integer (self->stream, 8), i, is_output);
    g_bytes_unref (lw_panda_read_bytes (self->stream));
    lw_panda_skip (self->stream, 4);
  }
  return MAX (n_ports, minimum);
}

static void
read_flat_tail (Parser *self, LwPandaElement *element)
{
  LwPandaType type = element->type;
  bool is_display = type == LW_PANDA_DISPLAY_7 || type == LW_PANDA_DISPLAY_14 || type == LW_PANDA_DISPLAY_16;
  bool sounds = type == LW_PANDA_BUZZER || type == LW_PANDA_AUDIO_BOX;

  if (type == LW_PANDA_SWITCH || type == LW_PANDA_ROTARY)
    element->state = lw_panda_read_integer (self->stream, type == LW_PANDA_SWITCH ? 1 : 4);
  else if (type == LW_PANDA_CLOCK)
    element->frequency = lw_panda_read_real (self->stream);
  else if (type == LW_PANDA_LED || type == LW_PANDA_IC || (is_display && SINCE (3, 1)) ||
           (sounds && SINCE (2, 4)))
    element->text = lw_panda_read_string (self->stream);

  if (type == LW_PANDA_BUZZER)
    element->frequency = get_note_frequency (element->text);
  if (types[type].max_inputs == 0 && types[type].has_tail && SINCE (3, 1))
    element->locked = lw_panda_read_integer (self->stream, 1);

  /* An IC's path is from the machine that saved it. */
  if (type == LW_PANDA_IC) {
    g_autofree char *path = element->text;
    element->text = g_strdup (lw_get_bare_name (path));
  }
}

static void
read_flat (Parser *self, LwPandaElement *element)
{
  LwPandaStream *stream = self->stream;

  element->position.x = lw_panda_read_real (stream);
  element->position.y = lw_panda_read_real (stream);
  element->rotation = lw_panda_read_real (stream) + types[element->type].flat_rotation;
  element->label = lw_panda_read_string (stream);
  lw_panda_skip (stream, 4 * sizeof (guint64));
  element->key = SINCE (1, 9) ? lw_panda_read_keys (stream) : 0;
  lw_panda_skip (stream, self->version >= LW_IMPORT_VERSION (4, 0, 1) ? sizeof (guint64) : 0);
  element->n_inputs = read_flat_ports (self, types[element->type].min_inputs, false);
  element->n_outputs = read_flat_ports (self, types[element->type].min_outputs, true);
  for (guint pictures = SINCE (2, 7) ? lw_panda_read_count (stream, 8, MAX_PORTS) : 0; pictures > 0;
       pictures--) {
    g_autofree char *path = lw_panda_read_string (stream);
    note_picture (element, path);
  }
  read_flat_tail (self, element);
}

static void
read_element (Parser *self)
{
  guint64 type = lw_panda_read_integer (self->stream, 8);

  if (type == 0 || type == LW_PANDA_D_LATCH + 1 || type >= LW_PANDA_N_TYPES) {
    lw_panda_stream_fail (self->stream, _ ("It has an element of the unknown type %u"), (guint)type);
    return;
  }

  LwPandaElement blank = { type, .frequency = 1, .volume = type == LW_PANDA_BUZZER ? 0.35 : 0.5 };
  g_array_append_val (self->file->elements, blank);

  LwPandaElement *element = lw_panda_element (self->file, self->file->elements->len - 1);
  (SINCE (4, 1) ? read_maps : read_flat) (self, element);
  element->n_inputs = MIN (element->n_inputs, types[type].max_inputs);
  element->n_outputs = MIN (element->n_outputs, types[type].max_outputs);
  element->label = element->label ? element->label : g_strdup ("");
  element->text = element->text ? element->text : g_strdup ("");
}

static void
read_wire (Parser *self)
{
  g_autoptr (GHashTable) map = SINCE (4, 7) ? lw_panda_read_map (self->stream) : NULL;
  const KeyedPort *ends[2];

  for (guint i = 0; i < 2; i++) {
    guint64 key = map ? lw_panda_map_get_integer (map, i == 0 ? "startPortId" : "endPortId")
                      : lw_panda_read_integer (self->stream, 8);
    ends[i] = g_hash_table_lookup (self->ports, &key);
  }
  if (!ends[0] || !ends[1] || ends[0]->is_output == ends[1]->is_output) {
    self->file->n_lost_wires++;
    return;
  }

  LwPandaWire wire = { ends[ends[1]->is_output]->port, ends[ends[0]->is_output]->port };
  g_array_append_val (self->file->wires, wire);
}

static void
read_embedded (Parser *self)
{
  g_autoptr (GHashTable) metadata = lw_panda_read_map (self->stream);
  g_auto (LwPandaStream) list = { lw_panda_map_get_bytes (
      metadata, g_hash_table_contains (metadata, "embeddedICs") ? "embeddedICs" : "blobRegistry") };

  if (!list.bytes || !lw_panda_stream_has_more (&list))
    return;
  for (guint left = lw_panda_read_count (&list, 4, G_MAXUINT32); left > 0 && !list.fault; left--) {
    char *name = lw_panda_read_string (&list);
    g_hash_table_insert (self->file->embedded, name, lw_panda_read_bytes (&list));
  }
  if (list.fault)
    lw_panda_stream_fail (self->stream, "%s", list.fault);
}

static bool
read_body (Parser *self, LwImport *import, GError **error)
{
  /* The name of a waveform file, and the rectangle of the canvas. */
  if (SINCE (3, 0) && !SINCE (4, 6))
    g_bytes_unref (lw_panda_read_bytes (self->stream));
  lw_panda_skip (self->stream, SINCE (4, 6) ? 0 : 4 * sizeof (double));
  if (SINCE (4, 5))
    read_embedded (self);

  while (lw_panda_stream_has_more (self->stream)) {
    guint32 tag = lw_panda_read_integer (self->stream, 4);

    if (!lw_import_count_items (import, 1, error))
      return false;
    if (tag == TAG_ELEMENT)
      read_element (self);
    else if (tag == TAG_WIRE)
      read_wire (self);
    else
      lw_panda_stream_fail (self->stream, _ ("It is damaged: an item is neither an element nor a wire"));
  }
  return !self->stream->fault || lw_fail (error, LW_FAILURE_INVALID, "%s", self->stream->fault);
}

static void
clear_element (gpointer data)
{
  LwPandaElement *element = data;

  g_free (element->label);
  g_free (element->text);
  g_clear_pointer (&element->table, g_bytes_unref);
}

LwPandaFile *
lw_panda_file_parse (GBytes *contents, LwImport *import, GError **error)
{
  guint version;
  g_autoptr (GBytes) body = lw_panda_unwrap (contents, &version, &import->byte_budget, error);

  if (!body)
    return NULL;

  g_autoptr (LwPandaFile) self = g_new0 (LwPandaFile, 1);
  g_autoptr (GHashTable) ports = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_auto (LwPandaStream) stream = { body };

  self->elements = g_array_new (FALSE, FALSE, sizeof (LwPandaElement));
  self->wires = g_array_new (FALSE, FALSE, sizeof (LwPandaWire));
  self->embedded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  g_array_set_clear_func (self->elements, clear_element);
  return read_body (&(Parser){ &stream, version, self, ports }, import, error) ? g_steal_pointer (&self)
                                                                               : NULL;
}

void
lw_panda_file_free (LwPandaFile *self)
{
  g_array_unref (self->elements);
  g_array_unref (self->wires);
  g_hash_table_unref (self->embedded);
  g_free (self);
}

bool
lw_panda_is_input (const LwPandaElement *element)
{
  return element->type == LW_PANDA_BUTTON || element->type == LW_PANDA_SWITCH ||
         element->type == LW_PANDA_CLOCK || element->type == LW_PANDA_ROTARY;
}

bool
lw_panda_is_output (const LwPandaElement *element)
{
  return element->n_inputs > 0 && element->n_outputs == 0 && element->type != LW_PANDA_IC;
}
