programs = ['commands', 'corpus', 'usage', 'verdicts']
extra_sources = files('lw-cli-test.c')
