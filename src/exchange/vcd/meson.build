sources += files('lw-vcd.c')
