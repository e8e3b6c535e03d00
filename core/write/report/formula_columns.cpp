#include "core/write/report/formula_columns.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/calc/cell_scalars.h"
#include "core/formula/rewrite.h"
#include "core/formula/table_reference.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {

class FormulaColumns::OneRow final : public Workbook {
 public:
  OneRow(Resources& resources, DateSystem system) : Workbook({}, resources), styles_(resources) {
    add_sheet("report", SheetKind::kWorksheet, Visibility::kVisible);
    set_date_system(system);
  }

  void add_formula(std::size_t position, std::string_view text) {
    formulas_.push_back({texts_.copy(text)});
    cells_.push_back(
        {{}, 0, static_cast<std::uint16_t>(position + 1), static_cast<std::uint16_t>(formulas_.size())});
  }

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& /*sheet*/, SheetOutline::Wanted wanted) override {
    return std::make_unique<Rows>(resources(), wanted, Row{1, false, cells_, formulas_});
  }
  const Styles& styles() override { return styles_; }

 private:
  class Rows final : public RowSource {
   public:
    Rows(Resources& resources, SheetOutline::Wanted wanted, const Row& row)
        : RowSource(resources, wanted), row_(row) {}
    const Row* next() override { return std::exchange(is_read_, true) ? nullptr : &row_; }

   private:
    Row row_;
    bool is_read_ = false;
  };

  Styles styles_;
  Arena texts_;
  std::vector<Formula> formulas_;
  std::vector<Cell> cells_;
};

std::string formula_in_report(const ExportRequest& request, const RowFormula& formula, Address first) {
  return formula.spelled([&](std::size_t column) {
    return request.table ? fmt::format("{}[[#This Row],{}]", *request.table,
                                       syntax::bracketed_column(request.written[column].name))
                         : to_text(Address{first.row, first.column + static_cast<std::uint32_t>(column)});
  });
}

FormulaColumns::FormulaColumns(WorkbookEdit& book, const SheetEntry& sheet, const ExportRequest& request,
                               Address first)
    : book_(book),
      sheet_(sheet),
      request_(request),
      first_(first),
      model_(std::make_unique<OneRow>(book.package().resources(), book.date_system())) {
  std::set<std::size_t> read;
  for (std::size_t i = 0; i < request.written.size(); ++i) {
    if (!request.written[i].formula) continue;
    add_column(i);
    read.insert(request.written[i].formula->columns().begin(), request.written[i].formula->columns().end());
  }
  for (const std::size_t column : read) {
    if (!request.written[column].formula)
      inputs_.push_back({0, {1, static_cast<std::uint32_t>(column) + 1}, {}});
  }
  calculator_.emplace(*model_, calc::Options{request.surroundings});
}

FormulaColumns::~FormulaColumns() = default;

void FormulaColumns::add_column(std::size_t position) {
  const RowFormula& formula = *request_.written[position].formula;
  const auto letters_of = [&](std::size_t column) {
    return column_letters(first_.column + static_cast<std::uint32_t>(column));
  };
  Column column{position, letters_of(position)};
  if (!formula.is_self_contained() ||
      std::ranges::any_of(formula.columns(), [&](std::size_t read) { return is_left(read); })) {
    column.first_text = formula_in_report(request_, formula, first_);
  } else {
    model_->add_formula(position, formula.spelled([](std::size_t read) {
      return to_text(Address{1, static_cast<std::uint32_t>(read) + 1});
    }));
    for (std::size_t i = 0; !request_.table && i < formula.columns().size(); ++i)
      column.pieces.push_back(escape_string(formula.texts()[i]) + letters_of(formula.columns()[i]));
    column.pieces.push_back(escape_string(request_.table ? formula_in_report(request_, formula, first_)
                                                         : formula.texts().back()));
  }
  columns_.push_back(std::move(column));
}

bool FormulaColumns::is_left(std::size_t column) const {
  const auto found = std::ranges::find(columns_, column, &Column::position);
  return found != columns_.end() && found->first_text;
}

bool FormulaColumns::has_declined() const { return std::ranges::any_of(columns_, &Column::has_declined); }

/// As in Excel, a date plus some days is a date.
Value FormulaColumns::result_of(const Column& column, const calc::Scalar& result,
                                std::span<const Value> row) const {
  if (result.is_error() && result.error > calc::ErrorCode::kNotAvailable)
    return Value::of(Kind::kError, "#VALUE!");
  const RowFormula& formula = *request_.written[column.position].formula;
  const auto is_date = [&](std::size_t read) { return row[read].kind == Kind::kDate; };
  const bool gives_date = formula.gives_date() ||
                          (formula.is_sum() && !formula.columns().empty() && is_date(formula.columns()[0]) &&
                           std::ranges::count_if(formula.columns(), is_date) == 1);
  if (gives_date && result.is_number() && result.number == std::trunc(result.number)) {
    const auto serial = to_milliseconds(result.number, kDay);
    if (const auto moment = serial ? from_serial(*serial, book_.date_system()) : std::nullopt)
      return Value::of(Kind::kDate, *moment);
  }
  return result.is_number() ? Value::of_real(result.number) : calc::to_cell_value(result);
}

void FormulaColumns::calculate(std::span<Value> row, std::uint32_t number) {
  for (calc::Input& input : inputs_)
    input.value = calc::to_scalar(row[input.cell.column - 1], book_.date_system()).value();
  calculator_->assume(inputs_);
  for (Column& column : columns_) {
    row[column.position] = {};
    if (column.first_text) continue;
    const calc::Outcome outcome =
        calculator_->outcome(0, {1, static_cast<std::uint32_t>(column.position) + 1});
    row[column.position] = result_of(column, outcome.value, row);
    if (outcome.declined.empty() || std::exchange(column.has_declined, true)) continue;
    // The cause names a cell of the model, which means nothing to a user.
    const std::string_view cause = std::string_view(outcome.declined).substr(outcome.declined.find('!'));
    Place place = book_.place(sheet_, {number, first_.column + static_cast<std::uint32_t>(column.position)});
    place.column_name = request_.written[column.position].name;
    book_.reporter().warn(
        Code::kNoResult, Action::kNulled, std::move(place),
        fmt::format("this cell, and any like it in its column, has no result until a spreadsheet program "
                    "calculates it, because {}{}",
                    outcome.declined.starts_with("the formula in") ? "its formula" : "it needs a formula",
                    cause.substr(cause.find_first_of(" ,"))));
  }
}

std::string_view FormulaColumns::spell(std::span<const Value> row, std::uint32_t number, RowXml& styles) {
  const fmt::format_int formatted(number);
  const std::string_view digits(formatted.data(), formatted.size());
  cells_.clear();
  for (const Column& column : columns_) {
    formula_.clear();
    if (column.first_text)
      formula_ = escape_string(shift_formula(*column.first_text, static_cast<int>(number - first_.row), 0));
    for (const std::string& piece : column.pieces)
      formula_.append(piece).append(&piece != &column.pieces.back() ? digits : "");
    const Value& result = row[column.position];
    // A result that comes later needs its column's format too.
    const bool is_date = request_.written[column.position].formula->gives_date();
    const Value shown = !result.is_blank() ? result
                        : is_date          ? Value::of(Kind::kDate, std::int64_t{0})
                                           : Value::of_integer(0);
    const std::uint32_t style = styles.style_of(column.position, shown);
    const std::string address = std::string(column.letters) += digits;
    if (request_.written[column.position].formula->is_array()) {
      cells_ +=
          fmt::format(R"(<c r="{0}" s="{1}"><f t="array" ref="{0}">{2}</f></c>)", address, style, formula_);
    } else {
      append_formula_cell(cells_, address, formula_, result, style, book_.date_system());
    }
  }
  return cells_;
}

}  // namespace xlsx
