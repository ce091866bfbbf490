# Controls and dialogs that know nothing of an open project.
uses = [adwaita_dep, render_dep, source_view_dep, workspace_dep]
sources = files(
  'lw-actions.c',
  'lw-cell-grid.c',
  'lw-commands.c',
  'lw-drawn-area.c',
  'lw-form.c',
  'lw-grid.c',
  'lw-picker.c',
  'lw-prompts.c',
  'lw-row.c',
  'lw-source-editor.c',
  'lw-style.c',
  'lw-tab-bar.c',
  'lw-table-view-cells.c',
  'lw-table-view-input.c',
  'lw-table-view-paint.c',
  'lw-table-view.c',
  'lw-widgets.c',
  'lw-window-mends.c',
)
resources = ['lw-drawn-area.ui', 'lw-finding-row.ui', 'lw-picker-row.ui', 'lw-picker.ui', 'lw-source-editor.ui']
