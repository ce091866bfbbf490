md4c_dep = cc.find_library('md4c', has_headers: 'md4c.h')
markdown_lib = static_library('markdown', 'lw-markdown.c', dependencies: [glib_dep, md4c_dep])
markdown_dep = declare_dependency(link_with: markdown_lib, include_directories: '.', dependencies: glib_dep)

app_deps += markdown_dep
app_sources += files('lw-about.c', 'lw-guide.c')
