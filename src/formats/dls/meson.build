formats_sources += files('lw-dls.c', 'lw-dls-builtins.c', 'lw-dls-chip.c', 'lw-dls-files.c', 'lw-dls-wires.c')
formats_private_deps += dependency('libarchive')
