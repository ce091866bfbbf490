programs = ['simulator', 'thread']
