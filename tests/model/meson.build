programs = ['expression', 'lookup']
