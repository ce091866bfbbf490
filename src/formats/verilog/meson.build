sources += files('lw-hdl-blocks.c', 'lw-hdl-files.c', 'lw-hdl-drivers.c', 'lw-hdl-log.c', 'lw-hdl-packages.c', 'lw-hdl-process.c',
                 'lw-hdl-rewrite.c', 'lw-hdl-tokens.c', 'lw-hdl.c')
