# The parts to place, and the bar of stars.
panel_types += ['lw_library', 'lw_star_bar']
sources = files(
  'lw-instance-tree.c',
  'lw-library-actions.c',
  'lw-library-menu.c',
  'lw-library-row.c',
  'lw-library.c',
  'lw-star-bar.c',
)
resources = ['lw-instance-row.ui', 'lw-instance-tree.ui', 'lw-library-row.ui', 'lw-library.ui', 'lw-star-bar.ui', 'lw-star.ui']
