formats_sources += files('lw-csv.c', 'lw-csv-write.c')
formats_private_deps += cc.find_library('csv', has_headers: 'csv.h')
