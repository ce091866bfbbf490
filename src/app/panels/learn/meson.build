app_sources += files(
  'lw-lesson-strip.c',
)
