/* Prints the first value that the SQL in its argument gives. */
#include <sqlite-xlsx.h>
#include <stdio.h>

static int print(void* context, int count, char** values, char** names) { return puts(values[0]) < 0; }

int main(int count, char** arguments) {
  sqlite3* db = NULL;
  int code = sqlite3_open(":memory:", &db);
  if (code == SQLITE_OK) code = sqlite3_xlsx_init(db, NULL, NULL);
  if (code == SQLITE_OK) code = sqlite3_exec(db, arguments[count - 1], print, NULL, NULL);
  if (code != SQLITE_OK) fprintf(stderr, "%s\n", sqlite3_errmsg(db));
  sqlite3_close(db);
  return code;
}
