# Keeping a document on disk. It has no GTK, so it is tested without a display.
storage_lib = static_library(
  'storage',
  'lw-disk.c',
  'lw-file-watch.c',
  'lw-recovery.c',
  'lw-store.c',
  'lw-versions.c',
  dependencies: formats_dep,
)
storage_dep = declare_dependency(link_with: storage_lib, include_directories: '.', dependencies: formats_dep)
