app_sources += files(
  'lw-trail.c',
  'lw-why-panel.c',
)
