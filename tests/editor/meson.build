programs = ['chips', 'crashes', 'file-watch', 'history', 'large-edits', 'make-chip', 'random-edits', 'saving', 'selecting', 'view', 'wiring']
hand_lib = static_library(
  'hand',
  'lw-hand.c',
  'lw-invariants.c',
  'lw-shelf.c',
  dependencies: [support_dep, storage_dep, tools_dep],
  build_by_default: false,
)
extra_deps = [declare_dependency(link_with: hand_lib), storage_dep, tools_dep]
