formats_sources += files('lw-csv.c')
formats_private_deps += cc.find_library('csv', has_headers: 'csv.h')
