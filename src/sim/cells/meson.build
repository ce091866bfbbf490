# The state of an engine, and the plain way to run it.
uses = [compile_dep]
c_args = '-fno-tree-vectorize' # It pairs the halves of a value, which then stall behind their stores
sources = files('lw-cell-access.c', 'lw-sweep.c', 'lw-timers.c', 'lw-units.c')
