cli = executable(
  'latchwork-cli',
  'lw-cli.c',
  'lw-cli-check.c',
  'lw-cli-convert.c',
  'lw-cli-info.c',
  'lw-cli-plugins.c',
  'lw-cli-run.c',
  'lw-cli-test.c',
  'main.c',
  dependencies: [formats_dep, render_dep],
  install: true,
  install_rpath: program_rpath,
)
