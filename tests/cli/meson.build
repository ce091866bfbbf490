programs = ['commands', 'corpus', 'files', 'grading', 'programs', 'submissions', 'usage', 'verdicts']
