formats_sources += files(
  'lw-circ-face.c',
  'lw-circ-file.c',
  'lw-circ-gates.c',
  'lw-circ-io.c',
  'lw-circ-item.c',
  'lw-circ-memory.c',
  'lw-circ-parts.c',
  'lw-circ-sheet.c',
  'lw-circ-storage.c',
  'lw-circ-wiring.c',
  'lw-circ-words.c',
  'lw-logisim.c',
)
