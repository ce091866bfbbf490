# What a project is.
uses = [host_dep]
sources = files(
  'lw-box-index.c',
  'lw-check.c',
  'lw-chip.c',
  'lw-column.c',
  'lw-document.c',
  'lw-forks.c',
  'lw-geometry.c',
  'lw-hierarchy.c',
  'lw-id.c',
  'lw-lookup.c',
  'lw-nets.c',
  'lw-part.c',
  'lw-problem.c',
  'lw-project.c',
  'lw-sheet.c',
  'lw-snapshot.c',
  'lw-table.c',
  'lw-tunnel-names.c',
  'lw-unique.c',
  'lw-wire.c',
)
