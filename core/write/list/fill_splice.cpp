#include "core/write/list/fill_splice.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "core/formula/rewrite.h"
#include "core/write/edit/cell_styles.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/follow/range_follower.h"
#include "core/write/follow/refresh.h"
#include "core/write/report/report_style.h"

namespace xlsx {

namespace {

class RowSplicer {
 public:
  RowSplicer(const FillSite& site, const FillPlan& plan, const SheetChange& change)
      : site_(site),
        plan_(plan),
        follower_({&change, 1}),
        calculated_(plan.calculated),
        stored_(site.book.package(), site.sheet.part),
        zip_(site.edit.begin_rows()),
        styles_(site.book.styles(), site.request.columns),
        orphans_(site.book.package().resources()),
        sources_(plan.right + 1 - plan.left, kNoSource) {
    for (std::size_t i = 0; i < plan.columns.size(); ++i) sources_[plan.columns[i] - plan.left] = i;
    for (std::uint32_t column = plan.left; column <= plan.right; ++column)
      letters_.push_back(column_letters(column));
    for (auto& [column, calculated] : calculated_)
      calculated.formula =
          follower_.follow(calculated.formula, site.sheet.name, RangeFollower::Use::kCalculation);
  }

  std::vector<Area> run(ExportRows& rows) {
    advance();
    copy_rows_above(plan_.top);
    number_ = plan_.top;
    if (plan_.writes_header) {
      std::vector<Value> names;
      names.reserve(plan_.columns.size());
      for (const ExportRequest::Column& column : site_.request.columns)
        names.push_back(Value::of_text(column.name));
      write_row(Is::kHeader, names.data());
    }

    while (const Value* values = rows.next()) write_row(Is::kData, values);
    while (number_ < plan_.top + plan_.least_rows) write_row(Is::kData, nullptr);

    if (plan_.totals) write_row(Is::kTotals, nullptr);
    copy_rows_above(UINT32_MAX);
    for (const auto& [source, value] : styles_.lengthened()) {
      ColumnFit fit(site_.request.columns[source], site_.book.date_system());
      fit.add(value);
      widen_column(site_.edit.root(), plan_.columns[source], fit.width());
    }
    return std::move(arrays_);
  }

 private:
  enum class Is : std::uint8_t { kStored, kHeader, kData, kTotals };
  static constexpr std::size_t kNoSource = SIZE_MAX;

  void advance() {
    const std::uint32_t previous = stored_.number();
    next_stored_ = stored_.next();
    if (next_stored_ != nullptr && (stored_.number() <= previous || stored_.number() > kLastRow)) {
      site_.refuse(
          fmt::format("row {} is stored out of order; save the workbook with a spreadsheet program first",
                      stored_.number()));
    }
  }

  void copy_rows_above(std::uint32_t end) {
    while (next_stored_ != nullptr && stored_.number() < end) {
      number_ = stored_.number();
      write_row(Is::kStored, nullptr);
    }
  }

  /// Writes the row `number_`, and moves on.
  void write_row(Is is, const Value* values) {
    digits_ = std::to_string(number_);
    Node* row = next_stored_ != nullptr && stored_.number() == number_ ? next_stored_ : nullptr;
    std::string& out = zip_.buffer();
    if (row != nullptr) {
      merge_row(*row, is, values);
      advance();
    } else {
      fmt::format_to(std::back_inserter(out), R"(<row r="{}"{}>)", digits_,
                     plan_.model && is == Is::kData ? plan_.model->row_attributes : "");
      for (std::uint32_t column = plan_.left; column <= plan_.right; ++column)
        write_place(is, values, nullptr, nullptr, column);
      out += "</row>";
    }
    zip_.flush_if_full();
    ++number_;
  }

  void merge_row(Node& row, Is is, const Value* values) {
    std::vector<std::pair<std::uint32_t, Node>> cells;
    for (Node* cell : row.children("c")) {
      const std::uint32_t column = stored_column(*cell);
      cells.emplace_back(column, std::exchange(*cell, Node()));
    }
    std::ranges::stable_sort(cells, {}, &std::pair<std::uint32_t, Node>::first);
    std::string extensions;
    for (const Node* other : row.children()) other->write(extensions);
    // The spans are a hint for a whole band of rows, which new cells may make wrong.
    row.unset("spans");
    if (plan_.shows_hidden_rows && plan_.cleared && plan_.cleared->has_row(number_)) row.unset("hidden");
    const auto [start, end] = row.xml_around(row);
    zip_.buffer() += start;
    auto cell = cells.begin();
    for (std::uint32_t column = plan_.left; is != Is::kStored && column <= plan_.right; ++column) {
      for (; cell != cells.end() && cell->first < column; ++cell) pass(cell->second, cell->first);
      Node* old = nullptr;
      for (; cell != cells.end() && cell->first == column; ++cell) {
        if (old == nullptr || is_filled_cell(cell->second)) old = &cell->second;
      }
      write_place(is, values, &row, old, column);
    }
    for (; cell != cells.end(); ++cell) pass(cell->second, cell->first);
    zip_.buffer() += extensions + end;
  }

  [[nodiscard]] bool is_cleared(std::uint32_t column) const {
    return plan_.cleared && plan_.cleared->has_row(number_) && plan_.cleared->has_column(column);
  }

  /// For a stored cell that nothing is written to.
  void pass(Node& cell, std::uint32_t column) {
    note_array(cell);
    if (!is_cleared(column)) {
      orphans_.spell_out(cell);
      return keep(cell);
    }
    orphans_.remember(cell);
    if (!plan_.table)
      write_value(column, column_letters(column), {}, site_.background.style_at(nullptr, &cell, column));
  }

  void keep(Node& cell) {
    follower_.follow_cell(cell, site_.sheet.name);
    results_.drop(cell);
    site_.book.strings().note_kept(cell);
    cover(stored_column(cell));
    cell.write(zip_.buffer());
  }

  void cover(std::uint32_t column) { site_.edit.cover({number_, column, number_, column}); }

  void note_array(Node& cell) {
    const Node* formula = cell.child("f");
    if (formula == nullptr || (formula->get("t") != "array" && formula->get("t") != "dataTable")) return;
    if (const auto area = parse_area(formula->get("ref")); area && !area->is_one_cell())
      arrays_.push_back(*area);
  }

  /// Writes a cell of the block, in place of `old`. That and `row` are null if they are not stored.
  void write_place(Is is, const Value* values, const Node* row, Node* old, std::uint32_t column) {
    const std::size_t offset = column - plan_.left;
    const std::size_t source = sources_[offset];
    if (old != nullptr && is_filled_cell(*old)) {
      if (source == kNoSource && !plan_.table) return pass(*old, column);
      const bool is_blank = number_ <= plan_.last_blank_row && old->child("f") == nullptr;
      if (!is_blank && !is_cleared(column) && !plan_.if_filled.empty())
        site_.refuse(plan_.if_filled, {number_, column});
      note_array(*old);
    }
    if (old != nullptr) orphans_.remember(*old);
    if (is == Is::kTotals) return write_total(column);
    const std::uint32_t style =
        plan_.model ? plan_.model->styles[offset] : site_.background.style_at(row, old, column);
    if (const auto calculated = calculated_.find(column); calculated != calculated_.end()) {
      cover(column);
      write_calculated(calculated->second, letters_[offset], style);
    } else if (source == kNoSource || values == nullptr) {
      write_value(column, letters_[offset], {}, style);
    } else {
      write_value(column, letters_[offset], values[source],
                  is == Is::kHeader ? style : styles_.style_for(source, values[source], style));
    }
  }

  void write_value(std::uint32_t column, std::string_view letters, const Value& value, std::uint32_t style) {
    if (value.is_blank() && style == 0) return;
    cover(column);
    append_cell(zip_.buffer(), letters, digits_, value, style, site_.book.date_system());
  }

  void write_calculated(const FillPlan::Calculated& calculated, const std::string& letters,
                        std::uint32_t style) {
    const std::string address = letters + digits_;
    fmt::format_to(
        std::back_inserter(zip_.buffer()), R"(<c r="{}" s="{}"><f{}>{}</f></c>)", address, style,
        calculated.is_array ? fmt::format(R"( t="array" ref="{}")", address) : "",
        escape_xml(shift_formula(calculated.formula, static_cast<int>(number_ - plan_.calculated_row), 0)));
  }

  void write_total(std::uint32_t column) {
    const auto found = plan_.totals->find(column);
    if (found == plan_.totals->end()) return;
    Node cell = found->second;
    const std::string address = to_text(Address{number_, column});
    cell.set("r", address);
    if (Node* formula = cell.child("f"); formula != nullptr && formula->find("ref"))
      formula->set("ref", address);
    keep(cell);
  }

  const FillSite& site_;
  const FillPlan& plan_;
  RangeFollower follower_;
  std::map<std::uint32_t, FillPlan::Calculated> calculated_;
  ResultDropper results_;
  StoredRows stored_;
  Node* next_stored_ = nullptr;
  ZipWriter& zip_;
  CellStyles styles_;
  /// The shared formulas whose first cell is gone.
  SharedFormulas orphans_;
  /// For each column of the block, that of the source.
  std::vector<std::size_t> sources_;
  std::vector<std::string> letters_;
  std::uint32_t number_ = 0;
  std::string digits_;

  std::vector<Area> arrays_;
};

}  // namespace

std::vector<Area> splice_rows(const FillSite& site, const FillPlan& plan, const SheetChange& change,
                              ExportRows& rows) {
  return RowSplicer(site, plan, change).run(rows);
}

}  // namespace xlsx
