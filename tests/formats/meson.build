programs = ['csv', 'damage', 'dls', 'json', 'latch', 'limits', 'replacing']
extra_sources = files('lw-format-test.c')
extra_deps += dependency('libarchive')
