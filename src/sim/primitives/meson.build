# What each primitive means.
uses = [model_dep]
# Vectorising pairs the two halves of a value, and loading those then stalls behind the stores of each.
no_pairing = '-fno-tree-vectorize'
c_args = no_pairing
sources = files(
  'lw-logic.c',
  'lw-operations.c',
  'lw-unit-sources.c',
  'lw-unit-storage.c',
  'lw-unit-words.c',
)
