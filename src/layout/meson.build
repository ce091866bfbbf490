# Routing and placing.
uses = [model_dep]
sources = files(
  'lw-lines.c',
  'lw-placing.c',
  'lw-plan.c',
  'lw-route.c',
  'lw-router.c',
  'lw-spread.c',
  'lw-tunnels.c',
)
