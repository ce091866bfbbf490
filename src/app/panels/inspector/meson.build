app_sources += files(
  'lw-inspector-chip.c',
  'lw-inspector-params.c',
  'lw-inspector-parts.c',
  'lw-inspector.c',
)
