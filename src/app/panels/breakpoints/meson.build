app_sources += files(
  'lw-breakpoint-panel.c',
)
