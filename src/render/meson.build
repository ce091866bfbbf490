render_deps = [model_dep, pango_dep]
render_lib = static_library(
  'render',
  'lw-paint-face.c',
  'lw-paint-part.c',
  'lw-paint-wire.c',
  'lw-painter.c',
  'lw-picture.c',
  'lw-raster.c',
  'lw-text.c',
  'lw-theme.c',
  c_args: '-ftree-vectorize', # For the pixel loops of lw-raster.c
  dependencies: render_deps,
)
render_dep = declare_dependency(link_with: render_lib, include_directories: '.', dependencies: render_deps)
