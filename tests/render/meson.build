programs = ['drawing', 'palettes']
