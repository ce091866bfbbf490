formats_deps = [sim_dep, json_dep]
formats_private_deps = []
formats_sources = files('lw-file.c', 'lw-json.c', 'lw-json-build.c', 'lw-json-parse.c', 'lw-open.c', 'lw-revive.c', 'lw-replacement.c', 'lw-unique.c')

subdir('csv')
subdir('dls')
subdir('import')
subdir('latch')
subdir('logisim')
subdir('memory')
subdir('vcd')
subdir('logic')
subdir('verilog')
subdir('wiredpanda')

formats_lib = static_library('formats', formats_sources, dependencies: [formats_deps, formats_private_deps])
formats_dep = declare_dependency(link_with: formats_lib, include_directories: '.', dependencies: formats_deps)
