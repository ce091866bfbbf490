programs = ['crashes', 'file-watch', 'lessons', 'properties', 'saving', 'tabs']
