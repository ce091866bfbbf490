programs = ['edits', 'power-on', 'random-logic', 'settling', 'thread', 'time', 'values', 'vectors']
