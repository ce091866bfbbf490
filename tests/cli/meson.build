programs = ['commands', 'corpus', 'files', 'usage', 'verdicts']
extra_sources = files('lw-cli-test.c')
