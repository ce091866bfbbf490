/* One chip file: its pins, face and subchips. */
#include "lw-dls-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static void
free_node (gpointer data)
{
  g_array_unref (((LwDlsNode *)data)->pins);
  g_free (data);
}

static LwDlsNode *
new_node (void)
{
  LwDlsNode *node = g_new0 (LwDlsNode, 1);

  node->pins = g_array_new (FALSE, FALSE, sizeof (LwDlsPin));
  return node;
}

/* Takes @node, and gives its part to the chip, under its own id where that is usable. */
static void
add_node (LwDlsImport *import, LwDlsChip *self, const LwJson *json, LwDlsNode *node)
{
  gint64 id = lw_json_get_integer (json, "ID", 0);
  bool repeated = lw_dls_find_node (self, id) != NULL;

  node->part->id = id > 0 && id <= G_MAXINT32 && !repeated ? (LwId)id : LW_NO_ID;
  lw_chip_add_part (self->chip, node->part);
  if (repeated) {
    lw_import_report (&import->base, self->chip, node->part->id,
                      _ ("Two things in “%s” share an id; the wires go to the first"), self->chip->name);
    free_node (node);
  } else {
    g_hash_table_insert (self->nodes, g_memdup2 (&id, sizeof id), node);
  }
}

/* Keeps the ids that we make up clear of theirs. */
static void
reserve_ids (LwDlsChip *self)
{
  static const char *const lists[] = { "InputPins", "OutputPins", "SubChips" };

  for (guint list = 0; list < G_N_ELEMENTS (lists); list++) {
    const LwJson *items = lw_json_get (self->json, lists[list]);
    for (guint i = 0; i < lw_json_get_length (items); i++) {
      gint64 id = lw_json_get_integer (lw_json_get_element (items, i), "ID", 0);
      if (id >= self->chip->next_id && id <= G_MAXINT32)
        self->chip->next_id = id + 1;
    }
  }
}

/* The Community Edit writes widths as strings. */
static guint
read_width (LwDlsImport *import, LwDlsChip *self, const LwJson *json, const char *name)
{
  gint64 width = lw_json_get_integer (json, "BitCount",
                                      g_ascii_strtoll (lw_json_get_text (json, "BitCount", "1"), NULL, 10));

  if (width < 1 || width > LW_MAX_WIDTH)
    lw_dls_report (import, self->chip, _ ("Pin “%s” of “%s” was changed to a width from 1 to 64"), name,
                   self->chip->name);
  return CLAMP (width, 1, LW_MAX_WIDTH);
}

static void
add_dev_pin (LwDlsImport *import, LwDlsChip *self, const LwJson *json, const char *name, bool is_output)
{
  static const LwRadix radixes[] = { LW_RADIX_HEX, LW_RADIX_UNSIGNED, LW_RADIX_SIGNED, LW_RADIX_HEX };
  guint width = read_width (import, self, json, name);
  LwDlsNode *node = new_node ();
  LwPart *part = node->part = lw_part_new_pin (name, is_output ? LW_DIRECTION_OUT : LW_DIRECTION_IN, width);
  LwDlsPin inside = { 0, lw_part_sole_pin (), !is_output, width,
                      .color = lw_dls_read_color (self, lw_json_get (json, "Colour")) };

  /* They store where its handle is, and we where its wires meet. */
  part->position = lw_dls_read_point (lw_json_get (json, "Position"));
  part->position.x += (is_output ? -1 : 1) * (width <= 4 ? 0.75 : 1.125) * LW_DLS_SCALE;
  lw_part_set_pin (part, part->direction, width,
                   radixes[lw_json_get_integer (json, "ValueDisplayMode", 0) & 3]);
  g_array_append_val (node->pins, inside);
  add_node (import, self, json, node);

  LwDlsPin outside = { lw_json_get_integer (json, "ID", 0), lw_chip_format_pin_id (part->id), is_output,
                       width };
  LwFacePin face_pin = { part->id, is_output ? LW_SIDE_RIGHT : LW_SIDE_LEFT, true };
  if (self->custom_layout) {
    face_pin.side = (LwSide)((lw_json_get_integer (json, "face", 0) & 3) + 1) % 4;
    face_pin.offset =
        lw_round_coordinate (lw_json_get_number (json, "LocalOffset", 0) *
                             (lw_side_is_vertical (face_pin.side) ? -LW_DLS_SCALE : LW_DLS_SCALE));
  }
  g_array_append_val (self->pins, outside);
  g_array_append_val (self->chip->face.pins, face_pin);
}

static guint32
read_channel (const LwJson *color, const char *key)
{
  double value = lw_json_get_number (color, key, 0);

  return (guint32)lround (CLAMP (value, 0, 1) * 255);
}

static void
read_face (LwDlsChip *self)
{
  LwFace *face = &self->chip->face;
  const LwJson *color = lw_json_get (self->json, "Colour");
  LwPoint size = lw_dls_read_point (lw_json_get (self->json, "Size"));
  gint64 name_location = lw_json_get_integer (self->json, "NameLocation", 0);

  face->color = read_channel (color, "r") << 16 | read_channel (color, "g") << 8 | read_channel (color, "b");
  face->width = MAX (round (size.x * 4) / 4, LW_GRID);
  face->height = MAX (round (-size.y * 4) / 4, LW_GRID);
  face->name_position = CLAMP (name_location, LW_NAME_CENTER, LW_NAME_HIDDEN);
  face->show_pin_names = false;

  lw_dls_lay_out_pins (self->pins, face->width, face->height);
  for (guint i = 0; i < self->pins->len && !self->custom_layout; i++)
    g_array_index (face->pins, LwFacePin, i).offset = g_array_index (self->pins, LwDlsPin, i).offset.y;

  const LwShape *shape = lw_chip_seal (self->chip)->shape;
  for (guint i = 0; i < self->pins->len; i++)
    g_array_index (self->pins, LwDlsPin, i).offset = (LwPoint){ shape->pins[i].x, shape->pins[i].y };
}

LwDlsChip *
lw_dls_chip_new (LwDlsImport *import, LwJson *json, const char *file_name)
{
  LwDlsChip *self = g_new0 (LwDlsChip, 1);
  g_autoptr (GHashTable) taken = lw_unique_names_new ();

  self->json = json;
  self->chip = lw_chip_new (lw_json_get_text (json, "Name", file_name));
  self->nodes = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_node);
  self->pins = g_array_new (FALSE, FALSE, sizeof (LwDlsPin));
  self->old_palette =
      lw_import_parse_version (lw_json_get_text (json, "DLSVersion", "")) <= LW_IMPORT_VERSION (2, 1, 4);
  self->custom_layout = lw_json_get_flag (json, "HasCustomLayout", false);
  lw_project_add_chip (import->base.project, self->chip);
  g_hash_table_insert (import->chips, g_utf8_casefold (self->chip->name, -1), self);
  reserve_ids (self);

  for (guint is_output = 0; is_output < 2; is_output++) {
    const LwJson *pins = lw_json_get (json, is_output ? "OutputPins" : "InputPins");
    for (guint i = 0; i < lw_json_get_length (pins); i++) {
      const LwJson *pin = lw_json_get_element (pins, i);
      g_autofree char *base =
          lw_import_make_base_name (lw_json_get_text (pin, "Name", ""), " ", is_output, i + 1);
      g_autofree char *name = lw_unique_claim (taken, base);
      add_dev_pin (import, self, pin, name, is_output);
    }
  }
  read_face (self);
  return self;
}

void
lw_dls_chip_free (LwDlsChip *self)
{
  lw_json_free (self->json);
  g_hash_table_unref (self->nodes);
  g_array_unref (self->pins);
  g_free (self);
}

/* Its pins are added when the wires are known. */
static void
make_placeholder (LwDlsImport *import, const char *name, LwDlsNode *node)
{
  g_autoptr (LwShape) shape = lw_shape_new ();

  lw_shape_set_title (shape, name);
  if (lw_dls_is_unsupported_builtin (name)) {
    g_autofree char *type_id = g_strconcat ("dls.", name, NULL);
    node->part = lw_part_new_placeholder (type_id, shape);
  } else {
    node->part = lw_part_new_chip (import->base.project->next_id++);
    node->part->shape = g_steal_pointer (&shape);
  }
  node->is_placeholder = true;
}

static void
read_pin_colors (const LwDlsChip *self, const LwJson *colors, LwDlsNode *node)
{
  for (guint i = 0; i < MIN (lw_json_get_length (colors), LW_MAX_PINS); i++) {
    gint64 id = lw_json_get_integer (lw_json_get_element (colors, i), "PinID", 0);
    LwWireColor color = lw_dls_read_color (self, lw_json_get (lw_json_get_element (colors, i), "PinColour"));

    for (guint j = 0; j < node->pins->len; j++)
      if (g_array_index (node->pins, LwDlsPin, j).id == id)
        g_array_index (node->pins, LwDlsPin, j).color = color;
  }
}

static void
add_subchip (LwDlsImport *import, LwDlsChip *self, const LwJson *json)
{
  const char *name = lw_json_get_text (json, "Name", "");
  const LwDlsChip *custom = lw_dls_find_chip (import, name);
  LwPoint center = lw_dls_read_point (lw_json_get (json, "Position"));
  LwDlsNode *node = new_node ();

  if (custom) {
    node->part = lw_part_new_chip (custom->chip->id);
    node->display_scale = 1;
    g_array_append_vals (node->pins, custom->pins->data, custom->pins->len);
  } else if (!lw_dls_make_builtin (import, name, lw_json_get (json, "InternalData"), node)) {
    make_placeholder (import, name, node);
  }

  node->part->position.x += center.x;
  node->part->position.y += center.y;
  lw_part_set_label (node->part, lw_json_get_text (json, "Label", ""));
  read_pin_colors (self, lw_json_get (json, "OutputPinColourInfo"), node);
  add_node (import, self, json, node);
}

void
lw_dls_chip_fill (LwDlsImport *import, LwDlsChip *self)
{
  const LwJson *subchips = lw_json_get (self->json, "SubChips");
  const LwJson *displays = lw_json_get (self->json, "Displays");

  for (guint i = 0; i < lw_json_get_length (subchips); i++)
    add_subchip (import, self, lw_json_get_element (subchips, i));
  lw_dls_import_wires (import, self);

  for (guint i = 0; i < lw_json_get_length (displays); i++) {
    const LwJson *display = lw_json_get_element (displays, i);
    const LwDlsNode *node = lw_dls_find_node (self, lw_json_get_integer (display, "SubChipID", 0));
    double scale = node ? node->display_scale * lw_json_get_number (display, "Scale", 0) : 0;

    if (node && scale > 0)
      lw_chip_add_display (self->chip, &node->part->id, 1,
                           lw_dls_read_point (lw_json_get (display, "Position")), MIN (scale, 1000));
  }
  lw_chip_seal (self->chip);
}
