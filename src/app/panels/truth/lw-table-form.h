/* A truth table that is filled in or imported, with entries that name its inputs and outputs.
 *
 * It emits "changed"; and before that "imported", with the table's name, for one that comes from a file. */
#pragma once

#include "lw-workspace.h"

#include <gtk/gtk.h>

#define LW_TYPE_TABLE_FORM (lw_table_form_get_type ())
G_DECLARE_FINAL_TYPE (LwTableForm, lw_table_form, LW, TABLE_FORM, GtkBox)

/* NULL while the names make no table. Its first @n_inputs columns are the inputs. */
const LwTable *lw_table_form_get_table (LwTableForm *self, guint *n_inputs);
