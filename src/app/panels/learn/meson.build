# The goal and the verdict of a lesson's step.
panel_types += ['lw_lesson_strip']
sources = files('lw-lesson-strip.c')
resources = ['lw-lesson-strip.ui']
