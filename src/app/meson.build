app_sources = files('lw-application.c', 'lw-commands.c', 'lw-plugin-watch.c', 'lw-workspace.c', 'main.c')
app_deps = [adwaita_dep, audio_dep, exchange_dep, render_dep, workspace_dep]

subdir('actions')
subdir('canvas')
subdir('contents')
subdir('debug')
subdir('dialogs')
subdir('help')
subdir('inspector')
subdir('learn')
subdir('library')
subdir('problems')
subdir('widgets')
subdir('window')

app = executable(
  'latchwork',
  app_sources,
  gnome.compile_resources('lw-resources', 'latchwork.gresource.xml', c_name: 'lw'),
  dependencies: app_deps,
  install: true,
  install_rpath: program_rpath,
)
