app_sources += files(
  'lw-actions-chips.c',
  'lw-actions-clipboard.c',
  'lw-actions-edit.c',
  'lw-actions-export.c',
  'lw-actions-find.c',
  'lw-actions-library.c',
  'lw-actions-view.c',
)
