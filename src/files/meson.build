# Reading and replacing files, and JSON.
uses = [model_dep, json_dep]
sources = files('lw-file.c', 'lw-json.c', 'lw-json-build.c', 'lw-json-parse.c', 'lw-replacement.c')
