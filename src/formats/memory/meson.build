formats_sources += files('lw-memory-intel.c', 'lw-memory-logisim.c', 'lw-memory-read.c', 'lw-memory-text.c')
