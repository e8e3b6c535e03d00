/* sqlite-xlsx, for applications that link SQLite themselves. */
#ifndef SQLITE_XLSX_H
#define SQLITE_XLSX_H

#include <sqlite3.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Adds the extension's tables and functions to a connection. Call it with NULL for `api`, or hand it
 * to sqlite3_auto_extension(). It returns an SQLite result code; on failure, *message is set if
 * `message` is not NULL, and is freed with sqlite3_free().
 */
int sqlite3_xlsx_init(sqlite3* db, char** message, const sqlite3_api_routines* api);

/* The same, for other people's SQL: sources must be BLOBs, and limits can only be lowered. */
int sqlite3_xlsxnofile_init(sqlite3* db, char** message, const sqlite3_api_routines* api);

#ifdef __cplusplus
}
#endif

#endif
