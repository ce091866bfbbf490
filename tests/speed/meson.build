programs = ['corpus', 'passes']
extra_sources = files('lw-twins.c')
