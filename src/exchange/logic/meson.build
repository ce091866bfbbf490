sources += files(
  'lw-cover.c',
  'lw-formulas.c',
  'lw-formulas-layout.c',
  'lw-formulas-minimise.c',
  'lw-formulas-parse.c',
)
