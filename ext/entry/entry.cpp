#include <map>
#include <memory>
#include <mutex>

#include "core/os/system.h"
#include "ext/function/function.h"
#include "ext/table/tables.h"

SQLITE_EXTENSION_INIT1

#ifdef XLSX_DLL
#define XLSX_ENTRY_POINT [[gnu::dllexport]]
#else
#define XLSX_ENTRY_POINT [[gnu::visibility("default")]]
#endif

namespace xlsx {
namespace {

/// Tables keep the state that they were opened with. So a second load must share it, or `xlsx_config` and
/// `xlsx_problems` would no longer reach them.
std::shared_ptr<Connection> connection_for(sqlite3* db, bool allows_files) {
  static std::mutex mutex;
  static std::map<sqlite3*, std::weak_ptr<Connection>> loaded;
  const std::scoped_lock lock(mutex);
  std::erase_if(loaded, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<Connection>& known = loaded[db];
  std::shared_ptr<Connection> connection = known.lock();
  if (!connection || connection->allows_files() != allows_files)
    known = connection = std::make_shared<Connection>(db, allows_files);
  return connection;
}

int load(sqlite3* db, char** message, [[maybe_unused]] const sqlite3_api_routines* api, bool allows_files) {
#ifndef SQLITE_CORE
  os::keep_library_loaded();
  // Connections may load it on many threads at once.
  static const auto* const first_api = sqlite3_api = api;
  if (api != first_api) {
    // The message must come from the caller's own allocator.
    if (message != nullptr) {
      *message = api->mprintf(
          "sqlite-xlsx is already loaded into another copy of SQLite in this process; copy the library's "
          "file, and load one copy into each");
    }
    return SQLITE_ERROR;
  }
#endif
  const auto add_all = [&] {
    if (sqlite3_libversion_number() < 3'040'000)
      fail("sqlite-xlsx needs SQLite 3.40 or later, and this is {}", sqlite3_libversion());
    const auto connection = connection_for(db, allows_files);
    for (const auto add :
         {add_small_functions, add_conversion_functions, add_text_function, add_formula_functions,
          add_attach_function, add_preview_function, add_import_function, add_export_functions,
          add_xlsx_module, add_workbook_tables, add_connection_tables}) {
      add(connection);
    }
  };
  return guard(add_all, [&](const char* text) {
    if (message != nullptr) *message = sqlite3_mprintf("%s", text);
  });
}

}  // namespace
}  // namespace xlsx

extern "C" {

XLSX_ENTRY_POINT int sqlite3_xlsx_init(sqlite3* db, char** message, const sqlite3_api_routines* api) {
  return xlsx::load(db, message, api, true);
}

XLSX_ENTRY_POINT int sqlite3_xlsxnofile_init(sqlite3* db, char** message, const sqlite3_api_routines* api) {
  return xlsx::load(db, message, api, false);
}
}
