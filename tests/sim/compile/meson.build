programs = ['capacity', 'parameters']
