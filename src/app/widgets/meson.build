app_sources += files(
  'lw-form.c',
  'lw-picker.c',
  'lw-prompts.c',
  'lw-widgets.c',
)
