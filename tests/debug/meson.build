programs = ['explanations', 'grading', 'programs', 'properties', 'rewind', 'simulator', 'tables', 'waveforms', 'waves']
extra_sources = files('lw-desk.c')
