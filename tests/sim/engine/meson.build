programs = ['corpus', 'edits', 'passes', 'power-on', 'races', 'random-logic', 'settling', 'time', 'values']
