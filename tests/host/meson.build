programs = ['plugin-failures', 'plugins']

example_plugin = shared_module('uart', '../../plugins/example/uart.c', name_prefix: '', dependencies: plugin_dep)
extra_needs += [
  plugin_trial,
  describe_parts,
  example_plugin,
]

foreach flaw : [
  'none', 'newer', 'no_symbol', 'wrong_abi', 'same_plugin_id', 'same_type_id', 'impossible_pin', 'aborts',
  'exits', 'global_state', 'pointer_in_state',
]
  extra_needs += shared_module(
    flaw,
    'flawed-plugin.c',
    name_prefix: '',
    c_args: ['-DFLAW=' + flaw.to_upper(), flaw == 'no_symbol' ? '-DMISNAMED' : []],
    dependencies: plugin_dep,
    build_by_default: false,
  )
endforeach

fragile_plugins = []
foreach version : ['1', '2']
  fragile_plugins += shared_module(
    'fragile-' + version,
    'fragile-plugin.c',
    name_prefix: '',
    # A sanitizer would step in before the crash.
    c_args: ['-DVERSION=' + version, '-fno-sanitize=all', '-fno-optimize-sibling-calls'],
    dependencies: plugin_dep,
    build_by_default: false,
  )
endforeach
extra_needs += fragile_plugins

# It installs the build as it stands, so build everything first.
test(
  'install',
  find_program('test-install.sh'),
  args: [meson.project_source_root(), meson.project_build_root()],
  suite: 'install',
  env: test_env,
  depends: [cli, plugins, plugin_trial],
  timeout: 600,
)
