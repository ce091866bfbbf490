sources += files('lw-csv.c', 'lw-csv-write.c')
private_uses += cc.find_library('csv', has_headers: 'csv.h')
