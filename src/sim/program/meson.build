# Programs of word operations, and the two ways to run them.
uses = [primitives_dep]
c_args = '-DLW_MACHINE_CODE=@0@'.format(get_option('machine_code').to_int())
sources = files('lw-machine-code.c', 'lw-program.c', 'lw-program-draft.c', 'lw-source.c')
