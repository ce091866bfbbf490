# What a lesson asks, and whether it is met. It has no GTK, so it is tested without a display.
lesson_lib = static_library('lesson', 'lw-bundled.c', 'lw-lesson.c', dependencies: formats_dep)
lesson_dep = declare_dependency(link_with: lesson_lib, include_directories: '.', dependencies: formats_dep)

app_deps += lesson_dep
app_sources += files('lw-gallery.c', 'lw-lesson-strip.c')
