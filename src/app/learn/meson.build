app_sources += files('lw-gallery.c', 'lw-lesson-strip.c')
