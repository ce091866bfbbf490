# Routing and placing.
uses = [model_dep]
sources = files('lw-route.c')
