app_sources += files(
  'lw-library-menu.c',
  'lw-library.c',
  'lw-preview.c',
  'lw-star-bar.c',
)
