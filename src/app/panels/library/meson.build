app_sources += files(
  'lw-library-actions.c',
  'lw-library-menu.c',
  'lw-library.c',
  'lw-star-bar.c',
)
