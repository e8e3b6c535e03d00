#pragma once

#include <chrono>
#include <new>

#include "ext/host/sqlite.h"

namespace xlsx {

/// Under a negative number, data lasts for the whole statement, as that of SQLite's JSON functions does.
enum StatementData : int { kOpenWorkbooks = -0x786C7378, kLoneFormulas, kStatementStart };

/// What SQLite keeps under that number, or else a new object that it will keep.
template <typename Data>
Data& auxiliary_data(sqlite3_context* context, int number) {
  if (sqlite3_get_auxdata(context, number) == nullptr)
    sqlite3_set_auxdata(context, number, new Data(), [](void* data) { delete static_cast<Data*>(data); });
  void* data = sqlite3_get_auxdata(context, number);
  if (data == nullptr) throw std::bad_alloc();
  return *static_cast<Data*>(data);
}

/// When the statement first asked.
inline std::chrono::system_clock::time_point statement_start(sqlite3_context* context) {
  struct Start {
    std::chrono::system_clock::time_point time = std::chrono::system_clock::now();
  };
  return auxiliary_data<Start>(context, kStatementStart).time;
}

}  // namespace xlsx
