sources += files(
  'lw-import.c',
  'lw-import-parts.c',
  'lw-lines.c',
  'lw-plan.c',
  'lw-reach.c',
  'lw-recipe.c',
  'lw-router.c',
  'lw-spread.c',
  'lw-tunnels.c',
)
