programs = ['palettes']
