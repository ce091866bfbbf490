programs = ['json', 'replacing']
