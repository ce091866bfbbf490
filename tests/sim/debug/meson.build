programs = ['explanations', 'properties', 'rewind', 'waveforms', 'waves']
