/* The fields for selected parts and wires. Parts of one type are changed together. */
#include "lw-inspector-private.h"

#include "lw-commands.h"

enum { PIN_DIRECTION, PIN_WIDTH, PIN_RADIX };

static bool
set_label (LwPart *part, gconstpointer label)
{
  bool differs = !g_str_equal (part->label, label);

  lw_part_set_label (part, label);
  return differs;
}

static void
label_changed_cb (GtkWidget *entry, gpointer data)
{
  LwInspector *self = data;
  const LwPart *part = lw_inspector_get_sample (self);
  const char *label = gtk_editable_get_text (GTK_EDITABLE (entry));
  const char *objection = NULL;

  if (part && part->kind == LW_PART_PIN && !g_str_equal (label, part->label))
    objection = !*label ? _ ("A pin needs a name")
                : lw_chip_has_pin_named (lw_inspector_get_chip (self), label, part->id)
                    ? _ ("Another pin has that name")
                    : NULL;
  lw_form_set_objection (entry, objection);
  if (!objection)
    lw_inspector_change_parts (self, set_label, label, _ ("Edit Label"), entry);
}

static void
note_changed_cb (GtkTextBuffer *buffer, LwInspector *self)
{
  g_autofree char *text = NULL;

  g_object_get (buffer, "text", &text, NULL);
  lw_inspector_change_parts (self, set_label, text, _ ("Edit Note"), self->label_field);
}

static void
add_note_field (LwInspector *self, const LwPart *part)
{
  self->label_field = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                                    "height-request", 140, "left-margin", 8, "right-margin", 8, "top-margin",
                                    8, "bottom-margin", 8, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->label_field));

  gtk_text_buffer_set_text (buffer, part->label, -1);
  g_signal_connect (buffer, "changed", G_CALLBACK (note_changed_cb), self);
  lw_widget_set_name (self->label_field, _ ("Text"));
  lw_form_add_wide (self->form, _ ("Text"), g_object_new (GTK_TYPE_FRAME, "child", self->label_field, NULL));
}

static bool
set_pin (LwPart *part, gconstpointer data)
{
  GtkWidget *control = (GtkWidget *)data;
  guint values[] = {
    [PIN_DIRECTION] = part->direction - 1, [PIN_WIDTH] = part->width, [PIN_RADIX] = part->radix
  };

  if (part->kind != LW_PART_PIN || values[lw_form_get_tag (control)] == lw_form_get_value (control))
    return false;
  values[lw_form_get_tag (control)] = lw_form_get_value (control);
  lw_part_set_pin (part, values[PIN_DIRECTION] + 1, values[PIN_WIDTH], values[PIN_RADIX]);
  return true;
}

static void
pin_changed_cb (GtkWidget *control, gpointer self)
{
  lw_inspector_change_parts (self, set_pin, control, _ ("Change Pin"), control);
}

static void
add_pin_fields (LwInspector *self, const LwPart *part)
{
  const char *const directions[] = { _ ("Input"), _ ("Output"), _ ("Two-way"), NULL };
  const char *const radixes[] = { _ ("Hexadecimal"), _ ("Unsigned"), _ ("Signed"), _ ("Binary"), NULL };

  lw_form_connect (
      lw_form_set_tag (lw_form_add_number (self->form, _ ("Bits"), part->width, 1, LW_MAX_WIDTH, 1),
                       PIN_WIDTH),
      pin_changed_cb, self);
  lw_form_connect (
      lw_form_set_tag (lw_form_add_choice (self->form, _ ("Direction"), directions, part->direction - 1),
                       PIN_DIRECTION),
      pin_changed_cb, self);
  lw_form_connect (
      lw_form_set_tag (lw_form_add_choice (self->form, _ ("Show as"), radixes, part->radix), PIN_RADIX),
      pin_changed_cb, self);
}

static void
add_chip_button (LwInspector *self, const char *title, const char *action, LwId chip)
{
  GtkActionable *button = GTK_ACTIONABLE (lw_form_add_button (self->form, title, NULL));

  gtk_actionable_set_action_target (button, "u", chip);
  gtk_actionable_set_action_name (button, action);
}

static void
add_part_fields (LwInspector *self, const LwPart *part, guint n_parts)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);

  if (part->type)
    lw_form_add_caption (self->form, lw_type_translate (part->type, part->type->descriptor.description));
  if (lw_project_is_placeholder (project, part))
    lw_form_add_caption (
        self->form, _ ("Its chip or plugin is missing. It keeps its wires and settings until that is back."));

  if (part->kind == LW_PART_NOTE && n_parts == 1) {
    add_note_field (self, part);
  } else if (n_parts == 1 || part->kind == LW_PART_TUNNEL) {
    self->label_field = lw_form_add_entry (
        self->form, part->kind == LW_PART_PIN || part->kind == LW_PART_TUNNEL ? _ ("Name") : _ ("Label"),
        part->label);
    lw_form_connect (lw_inspector_return_on_enter (self, self->label_field), label_changed_cb, self);
  }

  if (part->kind == LW_PART_PIN)
    add_pin_fields (self, part);
  if (part->type)
    lw_inspector_fill_params (self, part);
  if (lw_project_get_definition (project, part)) {
    lw_form_add_button (self->form, _ ("Look Inside"), "win.operate");
    add_chip_button (self, _ ("Open in Its Own Tab"), "win.open-chip", part->chip);
    add_chip_button (self, _ ("Edit Face…"), "win.edit-face", part->chip);
  }
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  LwInspector *self = data;

  lw_cairo_set_color (
      cr, lw_workspace_get_painter (self->workspace)->theme->high_wires[lw_form_get_tag (GTK_WIDGET (area))],
      1);
  cairo_arc (cr, width / 2.0, height / 2.0, MIN (width, height) / 2.0 - 2, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
swatch_clicked_cb (GtkWidget *button, LwInspector *self)
{
  LwProject *project =
      lw_edit_color_wires (lw_workspace_get_project (self->workspace), self->chip, self->selection,
                           lw_form_get_tag (gtk_button_get_child (GTK_BUTTON (button))));

  lw_inspector_commit (self, project, _ ("Colour Wires"), button);
}

static void
add_wire_fields (LwInspector *self)
{
  const char *const names[LW_N_WIRE_COLORS] = { _ ("Plain"), _ ("Orange"), _ ("Yellow"), _ ("Green"),
                                                _ ("Blue"),  _ ("Violet"), _ ("Pink"),   _ ("White") };
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  for (LwWireColor color = 0; color < LW_N_WIRE_COLORS; color++) {
    GtkWidget *swatch = lw_form_set_tag (gtk_drawing_area_new (), color);
    GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", swatch, "has-frame", FALSE, "tooltip-text",
                                      names[color], NULL);

    gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch, self, NULL);
    gtk_widget_add_css_class (button, "swatch");
    lw_widget_set_name (button, names[color]);
    g_signal_connect (button, "clicked", G_CALLBACK (swatch_clicked_cb), self);
    gtk_box_append (GTK_BOX (row), button);
  }
  lw_form_add_wide (self->form, _ ("Wire colour"), row);
  lw_form_add_button (self->form, _ ("Tidy Wires"), "win.reroute");
}

static void
add_arrange_buttons (LwInspector *self, guint n_parts)
{
  static const char *const buttons[][2] = {
    { "object-rotate-left-symbolic", "win.turn(1)" },
    { "object-rotate-right-symbolic", "win.turn(0)" },
    { "object-flip-horizontal-symbolic", "win.turn(2)" },
    { "object-flip-vertical-symbolic", "win.turn(3)" },
    { "edit-copy-symbolic", "win.duplicate" },
    { "user-trash-symbolic", "win.delete" },
  };
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "margin-top", 6, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_box_append (GTK_BOX (row), lw_command_button_new (buttons[i][0], buttons[i][1]));
  gtk_box_append (GTK_BOX (self->form), row);
  if (n_parts > 1)
    lw_form_add_button (self->form, _ ("Make Chip from Selection…"), "win.make-chip");
}

void
lw_inspector_fill_selection (LwInspector *self)
{
  const LwChip *chip = lw_inspector_get_chip (self);
  const LwPart *sample = NULL;
  guint n_parts = 0;
  guint n_junctions = 0;
  bool alike = true;

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    if (!lw_selection_has (self->selection, part->id))
      continue;
    if (part->kind == LW_PART_JUNCTION && g_hash_table_size (self->selection) > 1) {
      n_junctions++;
      continue;
    }
    sample = sample ? sample : part;
    alike &= part->kind == sample->kind && part->type_id == sample->type_id && part->chip == sample->chip;
    n_parts++;
  }

  guint n_wires = g_hash_table_size (self->selection) - n_parts - n_junctions;
  g_autofree char *count = g_strdup_printf (n_parts > 0 ? ngettext ("%u part", "%u parts", n_parts)
                                                        : ngettext ("%u wire", "%u wires", n_wires),
                                            n_parts > 0 ? n_parts : n_wires);
  self->sample = sample ? sample->id : LW_NO_ID;
  lw_form_add_heading (self->form,
                       sample && n_parts == 1
                           ? lw_project_get_type_name (lw_workspace_get_project (self->workspace), sample)
                           : count);
  if (sample && alike)
    add_part_fields (self, sample, n_parts);
  if (sample)
    add_arrange_buttons (self, n_parts);
  if (n_wires > 0)
    add_wire_fields (self);
  if (n_wires == 1 && !sample)
    lw_form_add_caption (self->form,
                         _ ("Drag the selected wire or its bends to reshape it. Double-click to add or "
                            "remove a bend. To branch, drag from a wire that is not selected."));
}
