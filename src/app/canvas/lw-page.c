#include "lw-page-private.h"

#include "lw-commands.h"
#include "lw-hierarchy.h"
#include "lw-widgets.h"

/* A compile that ends sooner is not worth a notice. */
#define STATUS_MILLISECONDS 300
#define MAX_SPOKEN_PINS 24

G_DEFINE_FINAL_TYPE (LwPage, lw_page, ADW_TYPE_BIN)

LwId
lw_page_get_root (LwPage *self)
{
  return self->root;
}

const GArray *
lw_page_get_path (LwPage *self)
{
  return self->path;
}

LwEditor *
lw_page_get_editor (LwPage *self)
{
  return self->editor;
}

LwSimulator *
lw_page_get_simulator (LwPage *self)
{
  return self->simulator;
}

LwSheetView *
lw_page_get_view (LwPage *self)
{
  return self->view;
}

void
lw_page_focus (LwPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static const LwChip *
follow (LwPage *self, const LwId *path, guint depth)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);

  return lw_project_follow_path (project, lw_project_find_chip (project, self->root), path, depth);
}

static char *
name_level (LwPage *self, guint depth)
{
  const LwId *ids = (LwId *)self->path->data;
  const LwPart *part = depth > 0 ? lw_chip_find_part (follow (self, ids, depth - 1), ids[depth - 1]) : NULL;
  const char *name = follow (self, ids, depth)->name;

  return part && *part->label ? g_strdup_printf ("%s (%s)", part->label, name) : g_strdup (name);
}

static void
update_crumbs (LwPage *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint depth = 0; depth <= self->path->len; depth++) {
    g_autofree char *name = name_level (self, depth);
    g_strv_builder_add (builder, name);
  }

  g_auto (GStrv) names = g_strv_builder_end (builder);
  g_autofree char *previous = self->trail;
  self->trail = g_strjoinv (" / ", names);
  gtk_widget_set_visible (self->crumb_bar, self->path->len > 0);
  if (g_strcmp0 (previous, self->trail) == 0)
    return;

  lw_box_remove_all (self->crumbs);
  for (guint depth = 0; names[depth]; depth++) {
    GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child",
                                      lw_label_new (names[depth], names[depth + 1] ? "body" : "heading"),
                                      "has-frame", FALSE, NULL);

    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", depth);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.go-to-level");
    lw_widget_set_name (button, names[depth]);
    if (depth > 0)
      gtk_box_append (GTK_BOX (self->crumbs), lw_label_new ("›", "dim-label"));
    gtk_box_append (GTK_BOX (self->crumbs), button);
  }
}

/* A screen reader gets the selected part, with its pins and their values, as the canvas's name. */
static void
update_spoken (LwPage *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwPart *part = lw_editor_get_selected_part (self->editor);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, _ ("Sheet of %s"), self->trail);
  if (part) {
    const LwShape *shape = lw_project_get_shape (project, part);

    g_string_printf (text, "%s%s%s", lw_project_get_type_name (project, part), *part->label ? " " : "",
                     part->label);
    for (guint i = 0; i < MIN (shape->n_pins, MAX_SPOKEN_PINS); i++) {
      const LwPin *pin = &shape->pins[i];
      const LwValue *value =
          lw_snapshot_find_value (lw_sheet_view_get_snapshot (self->view), (LwEnd){ part->id, pin->id });
      g_autofree char *reading =
          value ? lw_value_format (*value, MAX (pin->width, 1), LW_RADIX_UNSIGNED) : g_strdup ("");

      g_string_append_printf (text, ", %s%s%s",
                              part->type ? lw_type_translate (part->type, pin->name) : pin->name,
                              *pin->name ? " " : "", reading);
    }
  }
  if (g_strcmp0 (text->str, self->spoken) == 0)
    return;
  g_free (self->spoken);
  self->spoken = g_strdup (text->str);
  lw_widget_set_name (GTK_WIDGET (self->view), self->spoken);
}

void
lw_page_set_path (LwPage *self, const LwId *path, guint depth)
{
  guint shared = 0;

  while (depth > 0 && !follow (self, path, depth))
    depth--;
  while (shared < MIN (depth, self->path->len) && path[shared] == g_array_index (self->path, LwId, shared))
    shared++;
  if (shared == depth && depth == self->path->len)
    return;

  g_autoptr (GArray) previous = self->path;
  LwId left = depth == shared ? g_array_index (previous, LwId, depth) : LW_NO_ID;
  lw_page_release_part (self);
  g_array_append_vals (g_array_set_size (self->viewports, previous->len),
                       lw_sheet_view_get_viewport (self->view), 1);
  g_array_set_size (self->viewports, shared + 1);
  self->path = g_array_append_vals (lw_path_new (), path, depth);

  lw_simulator_watch (self->simulator, self->path);
  lw_sheet_view_set_snapshot (self->view, NULL);
  update_crumbs (self);
  lw_editor_set_chip (self->editor, follow (self, path, depth)->id);
  if (depth == shared && g_array_index (self->viewports, LwViewport, depth).width > 0)
    lw_sheet_view_set_viewport (self->view, &g_array_index (self->viewports, LwViewport, depth));
  else
    lw_sheet_view_fit (self->view);
  if (lw_chip_find_part (lw_editor_get_sheet (self->editor)->chip, left))
    lw_editor_select (self->editor, lw_selection_new_one (left));
  if (self->active)
    g_signal_emit_by_name (self->workspace, "page-changed");
}

void
lw_page_enter (LwPage *self, LwId part)
{
  g_autoptr (GArray) path = g_array_append_vals (lw_path_new (), self->path->data, self->path->len);

  g_array_append_val (path, part);
  lw_page_set_path (self, (LwId *)path->data, path->len);
}

void
lw_page_reveal (LwPage *self, LwId item)
{
  const LwSheet *sheet = lw_editor_get_sheet (self->editor);
  int part = lw_chip_find_part_position (sheet->chip, item);
  int wire = lw_chip_find_wire_position (sheet->chip, item);

  if (part < 0 && wire < 0)
    return;
  lw_sheet_view_reveal (self->view, part >= 0 ? sheet->extents[part] : sheet->wire_boxes[wire]);
  lw_editor_select (self->editor, lw_selection_new_one (item));
  lw_page_focus (self);
}

static bool
listens_to_keys (const LwProject *project, const LwChip *root)
{
  g_autoptr (GPtrArray) chips = lw_project_list_needed_chips (project, root);

  for (guint i = 0; i < chips->len; i++)
    for (guint j = 0; j < ((LwChip *)chips->pdata[i])->parts->len; j++) {
      const LwType *type = lw_chip_get_part (chips->pdata[i], j)->type;
      if (type && type->descriptor.flags & LW_CHIP_KEYS)
        return true;
    }
  return false;
}

void
lw_page_update (LwPage *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  g_autoptr (GArray) path = g_array_ref (self->path);

  if (!follow (self, NULL, 0))
    return;
  lw_page_set_path (self, (LwId *)path->data, path->len);

  /* Restoring another version of the project can put a different chip at the same path. */
  LwId shown = follow (self, (LwId *)self->path->data, self->path->len)->id;
  if (shown != lw_editor_get_chip (self->editor))
    lw_editor_set_chip (self->editor, shown);
  lw_simulator_set_project (self->simulator, project, self->root);
  self->takes_keys = listens_to_keys (project, follow (self, NULL, 0));
  update_crumbs (self);
  update_spoken (self);
}

void
lw_page_set_active (LwPage *self, bool active)
{
  self->active = active;
  lw_editor_cancel (self->editor);
  if (active)
    lw_page_update (self);
  lw_simulator_set_rate (self->simulator, lw_workspace_get_rate (self->workspace));
  lw_simulator_set_running (self->simulator, active && lw_workspace_is_running (self->workspace));
}

static void
show_status (LwPage *self, const char *text, bool busy)
{
  gtk_label_set_text (self->status_label, text);
  g_object_set (self->spinner, "spinning", busy, "visible", busy, NULL);
  gtk_widget_set_visible (self->status, text != NULL);
}

static gboolean
slow_compile_cb (gpointer data)
{
  LwPage *self = data;

  self->status_timer = 0;
  show_status (self, _ ("Getting the circuit ready…"), true);
  return G_SOURCE_REMOVE;
}

static void
frame_cb (LwPage *self)
{
  const LwFrame *frame = lw_simulator_get_frame (self->simulator);

  if (lw_path_equal (frame->path, self->path))
    lw_sheet_view_set_snapshot (self->view, frame->snapshot);
  gtk_progress_bar_set_fraction (self->progress, frame->progress);
  if (frame->compiling && !self->status_timer) {
    self->status_timer = g_timeout_add (STATUS_MILLISECONDS, slow_compile_cb, self);
  } else if (!frame->compiling &&
             (self->status_timer || frame->error || gtk_widget_get_visible (self->status))) {
    g_clear_handle_id (&self->status_timer, g_source_remove);
    show_status (self, frame->error, false);
  }
  if (frame->idle || !lw_workspace_is_running (self->workspace))
    update_spoken (self);
  if (self->active)
    g_signal_emit_by_name (self->workspace, "frame");
}

static void
editor_changed_cb (LwPage *self)
{
  const LwSheet *sheet = lw_editor_get_sheet (self->editor);
  const char *const hints[] = {
    [LW_TOOL_WIRE] =
        _ ("Click a pin or wire to finish, or the sheet to add a bend · Shift: any angle · Esc: cancel"),
    [LW_TOOL_PLACE] = _ ("Click to place · Shift+click: place several · Ctrl+R: rotate · Esc: cancel"),
  };
  const char *hint = hints[lw_editor_get_feedback (self->editor)->tool];

  if (hint && !g_str_equal (hint, gtk_label_get_text (self->hint)))
    gtk_label_set_text (self->hint, hint);
  gtk_widget_set_visible (GTK_WIDGET (self->hint), hint != NULL);
  gtk_widget_set_visible (self->empty_hint, !hint && sheet && sheet->chip->parts->len == 0);
}

static void
selection_changed_cb (LwPage *self)
{
  update_spoken (self);
  if (self->active)
    g_signal_emit_by_name (self->workspace, "selection-changed");
}

static void
refused_cb (LwPage *self, const char *message)
{
  lw_workspace_say (self->workspace, "%s", message);
}

static void
lw_page_dispose (GObject *object)
{
  LwPage *self = LW_PAGE (object);

  g_clear_handle_id (&self->status_timer, g_source_remove);
  g_clear_handle_id (&self->release_timer, g_source_remove);
  lw_simulator_forget (self->simulator, self->click_query);
  g_hash_table_remove_all (self->held_keys);
  g_signal_handlers_disconnect_by_data (self->editor, self);
  g_signal_handlers_disconnect_by_data (self->simulator, self);
  G_OBJECT_CLASS (lw_page_parent_class)->dispose (object);
}

static void
lw_page_finalize (GObject *object)
{
  LwPage *self = LW_PAGE (object);

  g_object_unref (self->simulator);
  g_object_unref (self->editor);
  g_object_unref (self->workspace);
  g_array_unref (self->path);
  g_array_unref (self->viewports);
  g_hash_table_unref (self->held_keys);
  g_free (self->trail);
  g_free (self->spoken);
  G_OBJECT_CLASS (lw_page_parent_class)->finalize (object);
}

static void
lw_page_class_init (LwPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("canvas/lw-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwPage, crumb_bar);
  gtk_widget_class_bind_template_child (widget_class, LwPage, crumbs);
  gtk_widget_class_bind_template_child (widget_class, LwPage, overlay);
  gtk_widget_class_bind_template_child (widget_class, LwPage, hint);
  gtk_widget_class_bind_template_child (widget_class, LwPage, empty_hint);
  gtk_widget_class_bind_template_child (widget_class, LwPage, status);
  gtk_widget_class_bind_template_child (widget_class, LwPage, status_label);
  gtk_widget_class_bind_template_child (widget_class, LwPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, LwPage, progress);
  gtk_widget_class_bind_template_child (widget_class, LwPage, zoom_bar);
}

static void
lw_page_init (LwPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_prepend (GTK_BOX (self->crumb_bar), lw_command_button_new ("go-previous-symbolic", "win.leave"));
  gtk_box_append (GTK_BOX (self->zoom_bar), lw_command_button_new ("zoom-out-symbolic", "win.zoom(-1)"));
  gtk_box_append (GTK_BOX (self->zoom_bar), lw_command_button_new ("zoom-fit-best-symbolic", "win.zoom(0)"));
  gtk_box_append (GTK_BOX (self->zoom_bar), lw_command_button_new ("zoom-in-symbolic", "win.zoom(1)"));
  self->simulator = lw_simulator_new ();
  self->path = lw_path_new ();
  self->viewports = g_array_new (FALSE, TRUE, sizeof (LwViewport));
  self->held_keys = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

LwPage *
lw_page_new (LwWorkspace *workspace, LwId root)
{
  LwPage *self = g_object_new (LW_TYPE_PAGE, NULL);

  self->workspace = g_object_ref (workspace);
  self->root = root;
  self->editor = lw_editor_new (lw_workspace_get_document (workspace), root);
  self->view = lw_sheet_view_new (workspace, self->editor);
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->view));
  lw_commands_add_canvas_shortcuts (GTK_WIDGET (self->view));
  lw_page_setup_keys (self);
  lw_page_setup_operating (self);

  g_signal_connect_swapped (self->simulator, "frame", G_CALLBACK (frame_cb), self);
  g_signal_connect_swapped (self->editor, "changed", G_CALLBACK (editor_changed_cb), self);
  g_signal_connect_swapped (self->editor, "selection-changed", G_CALLBACK (selection_changed_cb), self);
  g_signal_connect_swapped (self->editor, "refused", G_CALLBACK (refused_cb), self);
  g_signal_connect_swapped (self->view, "menu", G_CALLBACK (lw_page_show_menu), self);
  update_crumbs (self);
  editor_changed_cb (self);
  return self;
}
