programs = ['capacity']
