# Edits, and the tools that make them.
uses = [layout_dep]
sources = files(
  'lw-adoption.c',
  'lw-draft.c',
  'lw-edit-arrange.c',
  'lw-edit-chips.c',
  'lw-edit-clip.c',
  'lw-edit-extract.c',
  'lw-edit-junctions.c',
  'lw-edit-library.c',
  'lw-edit-parts.c',
  'lw-edit-reroute.c',
  'lw-edit-wires.c',
  'lw-editor.c',
  'lw-editor-state.c',
  'lw-hit.c',
  'lw-items.c',
  'lw-names.c',
  'lw-tool-place.c',
  'lw-tool-select.c',
  'lw-tool-wire.c',
  'lw-viewport.c',
)
