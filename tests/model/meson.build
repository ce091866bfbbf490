programs = ['lookup']
