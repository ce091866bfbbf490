# The editor's behaviour. It has no GTK, so it is tested without a display.
tools_lib = static_library(
  'tools',
  'lw-editor.c',
  'lw-hit.c',
  'lw-items.c',
  'lw-tool-place.c',
  'lw-tool-select.c',
  'lw-tool-wire.c',
  'lw-viewport.c',
  dependencies: model_dep,
)
tools_dep = declare_dependency(link_with: tools_lib, include_directories: '.', dependencies: model_dep)
