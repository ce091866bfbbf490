# Each plugin sees the public header, and nothing else of Latchwork.
plugin_sources = {
  'audio': ['buzzer'],
  'displays': ['led', 'screen', 'seven-segment'],
  'gates': ['buffer', 'gate', 'one-way', 'symbols', 'tri-state'],
  'io': ['clock', 'key', 'pulse'],
  'memory': ['flip-flop', 'ram', 'rom'],
  'wiring': ['constant', 'detector', 'pull', 'splitter'],
}

plugins = []
foreach name, files : plugin_sources
  sources = [name / 'plugin.c']
  foreach file : files
    sources += name / file + '.c'
  endforeach
  plugins += shared_module(
    name,
    sources,
    name_prefix: '',
    dependencies: plugin_dep,
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_dir,
  )
endforeach
