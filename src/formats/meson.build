# Opening and saving projects.
uses = [layout_dep, json_dep]
sources = files(
  'lw-file.c',
  'lw-json.c',
  'lw-json-build.c',
  'lw-json-parse.c',
  'lw-open.c',
  'lw-replacement.c',
  'lw-revive.c',
  'lw-unique.c',
)

subdir('dls')
subdir('import')
subdir('latch')
subdir('logisim')
subdir('memory')
subdir('wiredpanda')
