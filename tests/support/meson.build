support_deps = [formats_dep, render_dep]
support_lib = static_library(
  'support',
  'lw-rig.c',
  'lw-sketch.c',
  'lw-test.c',
  dependencies: support_deps,
  build_by_default: false,
)
support_dep = declare_dependency(link_with: support_lib, include_directories: '.', dependencies: support_deps)
