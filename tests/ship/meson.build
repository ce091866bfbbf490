programs = ['examples', 'lessons', 'markdown', 'palettes']
extra_deps = [lesson_dep, markdown_dep]

test(
  'desktop-files',
  find_program('test-desktop-files.sh'),
  args: [desktop_file, metainfo_file, meson.project_source_root()],
  suite: area,
  env: test_env,
  depends: cli,
)
