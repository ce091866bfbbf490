formats_deps = [sim_dep, json_dep]
formats_lib = static_library(
  'formats',
  'lw-file.c',
  'lw-json.c',
  'lw-open.c',
  'csv/lw-csv.c',
  'dls/lw-dls.c',
  'dls/lw-dls-builtins.c',
  'dls/lw-dls-chip.c',
  'dls/lw-dls-files.c',
  'dls/lw-dls-wires.c',
  'latch/lw-latch-read.c',
  'latch/lw-latch-read-part.c',
  'latch/lw-latch-salvage.c',
  'latch/lw-latch-words.c',
  'latch/lw-latch-write.c',
  dependencies: [formats_deps, archive_dep, csv_dep],
)
formats_dep = declare_dependency(link_with: formats_lib, include_directories: '.', dependencies: formats_deps)
