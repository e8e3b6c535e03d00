#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/calc/book.h"

namespace xlsx::calc {

/// Parses a program and resolves its names, the first time that it is asked for. What can't be calculated
/// becomes an expression that declines.
const Compiled& compile(Book& book, Program& program);

/// For a formula with no workbook, whose names are `locals`. A cell, another name and bad syntax are Errors.
Compiled compile_alone(Book& book, std::string_view formula, std::span<const std::string> locals);

/// An Error if a formula calls a function that we know with too few or too many arguments. Excel would take
/// a file with that formula for damaged.
void check_calls(std::string_view formula);

/// The cells that `text` stands for in the formula of `cell`, as INDIRECT reads it: cells, a table or a name
/// of cells.
std::optional<Range> resolve_cells(Book& book, std::string_view text, std::uint32_t sheet, Address cell);

/// Those of the functions that are no entries of the table, because they choose which arguments to calculate.
std::span<const std::string_view> special_form_names();

}  // namespace xlsx::calc
