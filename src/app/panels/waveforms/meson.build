app_sources += files(
  'lw-wave-actions.c',
  'lw-wave-input.c',
  'lw-wave-paint.c',
  'lw-wave-panel.c',
)
