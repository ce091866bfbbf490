# Verdicts.
uses = [debug_dep]
sources = files(
  'lw-comparison.c',
  'lw-interface.c',
  'lw-part-limits.c',
  'lw-stimulus.c',
  'lw-structure.c',
  'lw-tabulation.c',
  'lw-tabulation-table.c',
  'lw-test-result.c',
  'lw-test-run.c',
  'lw-vectors.c',
)
