/* Lets the fields for numbers take expressions of the chip's parameters. */
#include "lw-inspector-private.h"

#include "lw-edit-parameters.h"
#include "lw-plain.h"

/* For a new parameter whose field holds a mere 0 or 1. */
#define USUAL_VALUE 8
#define MAX_FIELD_CHARS 9

typedef struct {
  LwInspector *inspector;
  GtkWidget *spin, *caption;
  char *key;
  char *shown; /* The text that the field was last given */
} Field;

const LwBinding *
lw_inspector_find_binding (LwInspector *self, const char *key)
{
  const LwPart *part = lw_inspector_get_sample (self);

  return part ? lw_bindings_find (part->bindings, key) : NULL;
}

/* The objection to a number goes below its row. */
void
lw_inspector_set_expression (LwInspector *self, GtkWidget *control, const char *key, const char *text,
                             gint64 usual)
{
  const LwPart *part = lw_inspector_get_sample (self);
  g_autoptr (GError) error = NULL;
  LwProject *project = part ? lw_edit_set_expression (lw_workspace_get_project (self->workspace), self->chip,
                                                      self->selection, key, text, usual, &error)
                            : NULL;

  lw_form_set_objection (GTK_IS_SPIN_BUTTON (control) ? gtk_widget_get_parent (control) : control,
                         error ? error->message : NULL);
  if (!project) {
    lw_inspector_withdraw (self, control);
    return;
  }

  const LwPart *changed = lw_chip_find_part (lw_project_find_chip (project, self->chip), part->id);
  g_autofree char *old_fault = lw_project_find_fault (lw_workspace_get_project (self->workspace), part);
  g_autofree char *fault = lw_project_find_fault (project, changed);

  /* An array and a fault have rows of their own, which take a new form. */
  if (!part->array != !changed->array || !fault != !old_fault)
    lw_workspace_commit (self->workspace, project, _ ("Change Part"), self->chip, NULL);
  else
    lw_inspector_commit (self, project, _ ("Change Part"), control);
}

bool
lw_inspector_try_expression (LwInspector *self, GtkWidget *entry, const char *key)
{
  const LwBindings *parameters = lw_inspector_get_chip (self)->parameters;
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autoptr (GError) error = NULL;
  gint64 value;

  if (!parameters)
    return false;
  /* This runs for each letter, so a name that is half typed must not become a parameter. */
  if (lw_bindings_evaluate (parameters, text, &value, &error))
    lw_inspector_set_expression (self, entry, key, text, 0);
  else
    lw_inspector_object (self, entry, error->message);
  return true;
}

/* GTK may take the focus from a field only after it has gone with its form. */
static bool
is_gone (const Field *field)
{
  return !gtk_widget_get_root (field->spin);
}

static int
input_cb (Field *field, double *value)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (field->spin)));
  gint64 number = lw_form_get_value (field->spin);
  gint64 typed;

  *value = (double)number;
  if (is_gone (field) || !*text || g_strcmp0 (text, field->shown) == 0)
    return TRUE;
  if (g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &typed, NULL) &&
      !lw_inspector_find_binding (field->inspector, field->key)) {
    *value = (double)typed;
    return TRUE;
  }

  lw_inspector_set_expression (field->inspector, field->spin, field->key, text,
                               number > 1 ? number : USUAL_VALUE);

  const LwBinding *binding = lw_inspector_find_binding (field->inspector, field->key);
  if (binding || lw_bindings_evaluate (NULL, text, &typed, NULL))
    *value = (double)(binding ? binding->value : typed);
  return TRUE;
}

static gboolean
output_cb (Field *field)
{
  if (is_gone (field))
    return TRUE;

  const LwBinding *binding = lw_inspector_find_binding (field->inspector, field->key);
  gint64 number = lw_form_get_value (field->spin);
  g_autofree char *digits = g_strdup_printf ("%" G_GINT64_FORMAT, number);
  bool is_expression = binding &&
                       (binding->value == number || lw_inspector_get_sample (field->inspector)->fault) &&
                       !g_str_equal (binding->expression, digits);
  g_autofree char *equation = is_expression ? g_strdup_printf ("%s = %s", binding->expression, digits) : NULL;

  g_free (field->shown);
  field->shown = g_strdup (is_expression ? binding->expression : digits);
  gtk_editable_set_text (GTK_EDITABLE (field->spin), field->shown);
  if (is_expression)
    g_object_set (field->spin, "max-width-chars",
                  (int)CLAMP (g_utf8_strlen (field->shown, -1), 3, MAX_FIELD_CHARS), NULL);
  g_object_set (field->caption, "label", equation, "visible", is_expression && binding->value == number,
                NULL);
  return TRUE;
}

static void
free_field (gpointer field)
{
  g_free (((Field *)field)->key);
  g_free (((Field *)field)->shown);
  g_free (field);
}

GtkWidget *
lw_inspector_allow_expression (LwInspector *self, GtkWidget *spin, const char *key)
{
  GtkWidget *caption = lw_form_add_caption (self->form, "");
  Field *field = g_memdup2 (&(Field){ self, spin, caption, g_strdup (key) }, sizeof (Field));

  gtk_label_set_xalign (GTK_LABEL (caption), 1);
  gtk_spin_button_set_numeric (GTK_SPIN_BUTTON (spin), FALSE);
  gtk_widget_set_tooltip_text (spin, _ ("A number, or a name such as N to make it a parameter of this chip"));
  g_signal_connect_swapped (spin, "input", G_CALLBACK (input_cb), field);
  g_signal_connect_swapped (spin, "output", G_CALLBACK (output_cb), field);
  lw_free_with (spin, field, free_field);
  output_cb (field);
  return spin;
}
