/* Printing the sheet on screen, or every sheet, each fitted to a page. */
#include "lw-workbench-private.h"

#include "lw-picture.h"

static void
turn_page_cb (GtkPrintOperation *operation, GtkPrintContext *context, int page, GtkPageSetup *setup,
              GPtrArray *sheets)
{
  LwBox box = ((const LwSheet *)sheets->pdata[page])->bounds;

  gtk_page_setup_set_orientation (setup, box.right - box.left > box.bottom - box.top
                                             ? GTK_PAGE_ORIENTATION_LANDSCAPE
                                             : GTK_PAGE_ORIENTATION_PORTRAIT);
}

static void
draw_page_cb (GtkPrintOperation *operation, GtkPrintContext *context, int page, GPtrArray *sheets)
{
  lw_picture_draw_page (gtk_print_context_get_cairo_context (context), sheets->pdata[page],
                        lw_style_get_painter ()->symbols, gtk_print_context_get_width (context),
                        gtk_print_context_get_height (context));
}

static void
done_cb (GtkPrintOperation *operation, GtkPrintOperationResult result, LwWorkbench *self)
{
  g_autoptr (GError) error = NULL;

  if (result != GTK_PRINT_OPERATION_RESULT_ERROR)
    return;
  gtk_print_operation_get_error (operation, &error);
  lw_workspace_say (self->workspace, _ ("Could not print: %s"), error->message);
}

static void
print_cb (LwWorkbench *self, GVariant *all)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwChip *shown = lw_workspace_get_chip (self->workspace);
  GPtrArray *sheets = g_ptr_array_new_with_free_func ((GDestroyNotify)lw_sheet_free);

  g_ptr_array_add (sheets, lw_sheet_new (project, shown));
  for (guint i = 0; g_variant_get_boolean (all) && i < project->chips->len; i++)
    if (lw_project_get_chip (project, i) != shown)
      g_ptr_array_add (sheets, lw_sheet_new (project, lw_project_get_chip (project, i)));

  g_autoptr (GtkPrintOperation) operation =
      g_object_new (GTK_TYPE_PRINT_OPERATION, "job-name", shown->name, "n-pages", (int)sheets->len, "unit",
                    GTK_UNIT_POINTS, "embed-page-setup", TRUE, "allow-async", TRUE, NULL);
  lw_free_with (operation, sheets, (GDestroyNotify)g_ptr_array_unref);
  g_signal_connect (operation, "request-page-setup", G_CALLBACK (turn_page_cb), sheets);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page_cb), sheets);
  g_signal_connect_object (operation, "done", G_CALLBACK (done_cb), self, 0);
  gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, lw_widget_get_window (self),
                           NULL);
}

const LwAction lw_print_actions[] = {
  { "print", G_CALLBACK (print_cb), "b", LW_NEEDS_TAB },
  { 0 },
};
