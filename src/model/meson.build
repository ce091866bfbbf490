model_lib = static_library(
  'model',
  'lw-check.c',
  'lw-chip.c',
  'lw-geometry.c',
  'lw-hierarchy.c',
  'lw-id.c',
  'lw-nets.c',
  'lw-part.c',
  'lw-problem.c',
  'lw-project.c',
  'lw-sheet.c',
  'lw-snapshot.c',
  'lw-table.c',
  'lw-wire.c',
  dependencies: host_dep,
)
model_dep = declare_dependency(link_with: model_lib, include_directories: '.', dependencies: host_dep)
