sources += files('lw-old-words.c')
