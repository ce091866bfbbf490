sdk_lib = shared_library(
  'latchwork-plugin',
  'lw-builder.c',
  'lw-canvas.c',
  'lw-io.c',
  'lw-memory-image.c',
  'lw-params.c',
  'lw-shape.c',
  'lw-value.c',
  dependencies: [glib_dep, cairo_dep, math_dep],
  include_directories: 'include',
  soversion: 1,
  install: true,
)

install_headers('include/latchwork-plugin.h', subdir: 'latchwork-1')

import('pkgconfig').generate(
  sdk_lib,
  name: 'latchwork-plugin',
  description: 'Interface for Latchwork chip plugins',
  subdirs: 'latchwork-1',
  requires: [glib_dep, cairo_dep],
  # A crash is traced to a plugin by its frame on the stack, which a tail call would take away.
  extra_cflags: '-fno-optimize-sibling-calls',
  variables: {'plugindir': '${libdir}/latchwork/plugins', 'cli': '${bindir}/latchwork-cli'},
)

# Its presence beside the library tells lw-paths.c that it runs from a build tree.
configure_file(output: 'uninstalled', configuration: configuration_data())

plugin_dep = declare_dependency(
  link_with: sdk_lib,
  include_directories: 'include',
  dependencies: [glib_dep, cairo_dep, math_dep],
)
sdk_dep = declare_dependency(include_directories: '.', dependencies: plugin_dep)
