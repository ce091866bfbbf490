programs = ['examples']

test(
  'desktop-files',
  find_program('test-desktop-files.sh'),
  args: [desktop_file, metainfo_file, meson.project_source_root()],
  suite: suite,
  env: test_env,
  depends: [cli, mime_file],
)
test(
  'locale',
  find_program('test-locale.sh'),
  args: meson.project_source_root(),
  suite: suite,
  env: test_env,
  depends: [cli, plugins, translations],
  timeout: 300,
)
test('translations', find_program('../../po/update.sh'), args: '--check', suite: suite, timeout: 300)
