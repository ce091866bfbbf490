programs = ['values']
