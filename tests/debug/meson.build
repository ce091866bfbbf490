programs = ['comparison', 'explanations', 'grading', 'programs', 'properties', 'rewind', 'simulator', 'submissions', 'tables', 'waveforms', 'waves']
extra_sources = files('lw-desk.c')
