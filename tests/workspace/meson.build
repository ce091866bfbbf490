programs = ['crashes', 'file-watch', 'lessons', 'saving']
