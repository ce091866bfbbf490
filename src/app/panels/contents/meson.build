app_sources += files(
  'lw-contents-actions.c',
  'lw-contents.c',
  'lw-hex-editor.c',
  'lw-image-dialog.c',
  'lw-links.c',
  'lw-live-memory.c',
  'lw-table-editor.c',
)
