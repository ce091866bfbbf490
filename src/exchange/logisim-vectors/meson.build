sources += files('lw-logisim-arrival.c', 'lw-logisim-vectors.c')
