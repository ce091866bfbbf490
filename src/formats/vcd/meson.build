formats_sources += files('lw-vcd.c')
