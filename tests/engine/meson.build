programs = ['capacity', 'edits', 'power-on', 'races', 'random-logic', 'settling', 'thread', 'time', 'values', 'vectors']
