app_sources += files(
  'lw-form.c',
  'lw-picker.c',
  'lw-prompts.c',
  'lw-quick-clicks.c',
  'lw-tab-names.c',
  'lw-widgets.c',
)
