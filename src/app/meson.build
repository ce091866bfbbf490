app_sources = files('lw-application.c', 'lw-plugin-watch.c', 'main.c')
app_deps = [adwaita_dep, audio_dep, exchange_dep, render_dep, workspace_dep]

folders = [
  'widgets',
  'common',
  'canvas',
  'panels/breakpoints',
  'panels/contents',
  'panels/inspector',
  'panels/learn',
  'panels/library',
  'panels/problems',
  'panels/tests',
  'panels/truth',
  'panels/waveforms',
  'panels/why',
  'dialogs',
  'help',
  'window',
]
foreach folder : folders
  subdir(folder)
endforeach

app = executable(
  'latchwork',
  app_sources,
  gnome.compile_resources('lw-resources', 'latchwork.gresource.xml', c_name: 'lw'),
  include_directories: folders,
  dependencies: app_deps,
  install: true,
  install_rpath: program_rpath,
)
