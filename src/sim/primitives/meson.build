# What each primitive means.
uses = [model_dep]
sources = files(
  'lw-logic.c',
  'lw-operations.c',
  'lw-unit-sources.c',
  'lw-unit-storage.c',
  'lw-unit-words.c',
)
