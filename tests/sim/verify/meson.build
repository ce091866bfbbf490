programs = ['comparison', 'tables', 'vectors']
