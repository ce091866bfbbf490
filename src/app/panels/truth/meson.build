app_sources += files(
  'lw-chip-maker.c',
  'lw-logic-jobs.c',
  'lw-table-form.c',
  'lw-truth-dialog.c',
)
