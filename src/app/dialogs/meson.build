app_sources += files(
  'lw-face-editor.c',
  'lw-import-dialog.c',
  'lw-needed-files.c',
  'lw-plugins-page.c',
  'lw-preferences.c',
  'lw-project-settings.c',
  'lw-rows.c',
  'lw-shortcuts.c',
  'lw-versions-dialog.c',
)
