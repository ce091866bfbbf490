# The settings of the selection, or of the chip.
panel_types += ['lw_inspector']
sources = files(
  'lw-inspector-array.c',
  'lw-inspector-chip.c',
  'lw-inspector-edits.c',
  'lw-inspector-expressions.c',
  'lw-inspector-parameters.c',
  'lw-inspector-params.c',
  'lw-inspector-parts.c',
  'lw-inspector-pins.c',
  'lw-inspector-wiring.c',
  'lw-inspector.c',
)
resources = ['lw-inspector.ui', 'lw-pin-row.ui']
