# The user guide, and About.
md4c_dep = cc.find_library('md4c', has_headers: 'md4c.h')
markdown_lib = static_library('markdown', 'lw-markdown.c', dependencies: [glib_dep, md4c_dep])
markdown_dep = declare_dependency(link_with: markdown_lib, include_directories: '.', dependencies: glib_dep)

uses = [common_dep, markdown_dep]
sources = files('lw-about.c', 'lw-guide.c')
resources = ['lw-guide.ui']
