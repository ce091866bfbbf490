host_deps = [sdk_dep, gio_dep, gmodule_dep]
host_lib = static_library(
  'host',
  'lw-failure.c',
  'lw-paths.c',
  'lw-registry.c',
  'lw-type.c',
  c_args: '-DLW_LIBDIR_TO_DATADIR="@0@"'.format(libdir_to_datadir),
  dependencies: [host_deps, cc.find_library('dl', required: false)],
)
host_dep = declare_dependency(link_with: host_lib, include_directories: '.', dependencies: host_deps)
