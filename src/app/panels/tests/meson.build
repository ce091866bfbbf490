app_sources += files(
  'lw-test-actions.c',
  'lw-test-panel.c',
  'lw-test-recording.c',
)
