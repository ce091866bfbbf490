app_sources += files(
  'lw-problem-list.c',
)
