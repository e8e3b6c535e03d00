#pragma once

#include <memory>

#include "ext/host/connection.h"

namespace xlsx {

/// `CREATE VIRTUAL TABLE ... USING xlsx(...)`
void add_xlsx_module(const std::shared_ptr<Connection>& connection);
/// xlsx_files, xlsx_sheets, xlsx_names, xlsx_properties, xlsx_rows and xlsx_cells
void add_workbook_tables(const std::shared_ptr<Connection>& connection);
/// xlsx_settings, xlsx_conversions, xlsx_problems and xlsx_columns
void add_connection_tables(const std::shared_ptr<Connection>& connection);

}  // namespace xlsx
