programs = ['bad-input', 'corpus', 'logisim', 'logisim-vectors', 'reach', 'verilog', 'wiredpanda']
extra_sources = files('lw-import-test.c', 'lw-panda-writer.c')

# These link only with clang; tests/fuzz/fuzz.sh builds and runs them.
foreach reader : ['csv', 'dls', 'expression', 'latch', 'logisim', 'logisim-vectors', 'memory', 'wiredpanda']
  executable(
    'fuzz-' + reader,
    '../fuzz/fuzz-' + reader + '.c',
    '../fuzz/lw-fuzz.c',
    reader == 'wiredpanda' ? 'lw-panda-writer.c' : [],
    dependencies: support_dep,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
