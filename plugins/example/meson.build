# A project of its own: copy this folder anywhere. It needs an installed Latchwork, and nothing of its source.
project(
  'latchwork-uart',
  'c',
  version: '1.0',
  license: 'MIT',
  meson_version: '>= 0.62.0',
  default_options: ['c_std=gnu11', 'warning_level=1', 'buildtype=debugoptimized'],
)

latchwork = dependency('latchwork-plugin')

uart = shared_module(
  'uart',
  'uart.c',
  name_prefix: '',
  dependencies: latchwork,
  gnu_symbol_visibility: 'hidden',
)

cli = find_program(latchwork.get_variable('cli'))
# The tests load the plugin from the build folder, and leave out those that you have installed.
test_env = {
  'LATCHWORK_PLUGIN_PATH': meson.current_build_dir(),
  'XDG_DATA_HOME': meson.current_build_dir() / 'no-data',
}
test('check', cli, args: ['plugins', 'check', uart], env: test_env)
test(
  'loopback',
  cli,
  args: ['test', files('loopback.latch'), '--vectors', files('loopback.csv')],
  env: test_env,
  depends: uart,
)
