#include "core/write/report/totals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/formula/table_reference.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {
namespace {

using TotalIs = ExportRequest::Total;

std::string label_of_run(const Value& key) {
  if (key.is_blank()) return "(blank)";
  return key.kind == Kind::kBoolean ? upper_ascii(plain_text(key)) : plain_text(key);
}

/// 1 and 1.0 are one run, as in SQL.
bool is_same_run(const Value& a, const Value& b) {
  if (a.kind == Kind::kText || b.kind == Kind::kText) return a.kind == b.kind && a.text() == b.text();
  if (a.is_blank() || b.is_blank() || a.kind == Kind::kError || b.kind == Kind::kError)
    return label_of_run(a) == label_of_run(b);
  return kNumberKinds.has(a.kind) == kNumberKinds.has(b.kind) &&
         cell_number(a, DateSystem::k1900) == cell_number(b, DateSystem::k1900);
}

std::vector<ExportRequest::Column> columns_of_totals(std::vector<ExportRequest::Column> columns) {
  for (ExportRequest::Column& column : columns) {
    if (column.total == TotalIs::kCount) column = {column.name};
    // An average of whole numbers would show as many digits as fit.
    if (column.total == TotalIs::kAverage && column.scale.value_or(0) == 0) column.scale = 2;
  }
  return columns;
}

}  // namespace

std::string_view name_of(ExportRequest::Total total) {
  constexpr auto kNames = std::to_array<std::string_view>({"sum", "average", "count", "min", "max"});
  return kNames[static_cast<std::size_t>(total)];
}

void ColumnTotal::add_to_sum(double term) {
  const double next = sum_ + term;
  lost_ += std::abs(sum_) >= std::abs(term) ? sum_ - next + term : term - next + sum_;
  sum_ = next;
}

void ColumnTotal::add(const Value& value, DateSystem system) {
  if (value.is_blank()) return;
  ++filled_;
  if (value.kind == Kind::kText) {
    const std::string_view text = trim(value.text());
    if (!text.empty()) ++others_;
    if (Decimal::parse(text)) ++numerals_;
  } else if (value.kind == Kind::kBoolean) {
    ++others_;
  } else if (value.kind == Kind::kError) {
    if (error_.empty()) error_ = value.text();
  } else {
    const double term = cell_number(value, system);
    add_to_sum(term);
    least_ = terms_ == 0 ? term : std::min(least_, term);
    greatest_ = terms_ == 0 ? term : std::max(greatest_, term);
    kinds_.add(value.kind);
    ++terms_;
  }
}

void ColumnTotal::add(const ColumnTotal& part) {
  add_to_sum(part.sum_);
  lost_ += part.lost_;
  if (part.terms_ > 0) {
    least_ = terms_ == 0 ? part.least_ : std::min(least_, part.least_);
    greatest_ = terms_ == 0 ? part.greatest_ : std::max(greatest_, part.greatest_);
  }
  for (const Kind kind : {Kind::kDate, Kind::kTimestamp, Kind::kTime, Kind::kDuration}) {
    if (part.kinds_.has(kind)) kinds_.add(kind);
  }
  filled_ += part.filled_;
  terms_ += part.terms_;
  others_ += part.others_;
  numerals_ += part.numerals_;
  if (error_.empty()) error_ = part.error_;
  is_unknown_ = is_unknown_ || part.is_unknown_;
}

Value ColumnTotal::result(const ExportRequest::Column& column, DateSystem system) const {
  const TotalIs total = column.total.value();
  if (total == TotalIs::kCount) return Value::of_integer(static_cast<std::int64_t>(filled_));
  if (is_unknown_) return {};
  if (!error_.empty()) return Value::of(Kind::kError, error_);
  if (total == TotalIs::kAverage && terms_ == 0) return Value::of(Kind::kError, "#DIV/0!");
  const double sum = sum_ + lost_;
  const double number = total == TotalIs::kSum       ? sum
                        : total == TotalIs::kAverage ? sum / static_cast<double>(terms_)
                        : total == TotalIs::kMin     ? least_
                                                     : greatest_;
  if (!std::isfinite(number)) return Value::of(Kind::kError, "#NUM!");
  const auto time = to_milliseconds(number, kDay);
  if (time && (kinds_.has(Kind::kTime) || kinds_.has(Kind::kDuration)))
    return Value::of(Kind::kDuration, *time);
  if (total != TotalIs::kSum && (kinds_.has(Kind::kDate) || kinds_.has(Kind::kTimestamp))) {
    if (const auto moment = time ? from_serial(*time, system) : std::nullopt)
      return Value::of(*time % kDay == 0 && !kinds_.has(Kind::kTimestamp) ? Kind::kDate : Kind::kTimestamp,
                       *moment);
  }
  // Exact decimals have an exact sum, which their doubles miss by a little.
  const bool is_exact = total == TotalIs::kSum && column.scale && std::abs(number) < 1e15;
  return Value::of_real(is_exact ? Decimal::from_double_as_shown(number).to_double().value_or(number)
                                 : number);
}

Totals::Totals(WorkbookEdit& book, const SheetEntry& sheet, const ExportRequest& request, Address first)
    : book_(book),
      sheet_(sheet),
      request_(request),
      first_(first),
      shown_columns_(columns_of_totals(request.written)),
      styles_(book.styles(), shown_columns_),
      memory_(book.package().resources(), "the values of subtotals") {
  for (std::size_t i = 0; i < request.written.size(); ++i) {
    if (request.written[i].total) columns_.push_back(i);
  }
  levels_.resize(request.subtotals.size() + 1, {std::vector<ColumnTotal>(columns_.size()), first.row});
}

std::size_t Totals::runs_ending_at(const Value* record) const {
  std::size_t going_on = 0;
  while (record != nullptr && going_on < open_runs_ &&
         is_same_run(levels_[going_on + 1].key.get(), record[request_.subtotals[going_on]]))
    ++going_on;
  return open_runs_ - going_on;
}

void Totals::begin_run(std::size_t depth, const Value& key, std::uint32_t number) {
  constexpr std::size_t kBytesPerKey = 80;
  Level& level = levels_[depth];
  const std::string label = label_of_run(key);
  if (!level.seen.insert((key.kind == Kind::kText ? "'" : "") + label).second) {
    book_.refuse(
        sheet_,
        fmt::format(
            "subtotals: {} of the column {} comes back after its run has ended; sort the rows with ORDER BY",
            key.is_blank() ? "NULL" : describe(key),
            quote_name(request_.written[request_.subtotals[depth - 1]].name)));
  }
  memory_.add(kBytesPerKey + label.size());
  level.key = key;
  level.top = number;
  if (depth + 1 < levels_.size()) levels_[depth + 1].seen.clear();
}

void Totals::add(std::span<const Value> record, std::uint32_t number) {
  for (; open_runs_ < request_.subtotals.size(); ++open_runs_)
    begin_run(open_runs_ + 1, record[request_.subtotals[open_runs_]], number);
  std::vector<ColumnTotal>& totals = levels_.back().totals;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Value& value = record[columns_[i]];
    if (value.is_blank() && request_.written[columns_[i]].formula) {
      totals[i].add_unknown();
      totals[i].add(Value::of_text(""), book_.date_system());
    } else {
      totals[i].add(value, book_.date_system());
    }
  }
}

std::vector<Value> Totals::values_of(const Level& level) const {
  std::vector<Value> row(request_.written.size());
  for (std::size_t i = 0; i < columns_.size(); ++i)
    row[columns_[i]] = level.totals[i].result(request_.written[columns_[i]], book_.date_system());
  return row;
}

std::vector<Value> Totals::values() const {
  std::vector<Value> row = values_of(levels_[0]);
  const auto is_free = [](const ExportRequest::Column& column) {
    return !column.total && column.width != 0.0;
  };
  const auto free = std::ranges::find_if(request_.written, is_free);
  if (free != request_.written.end())
    row[static_cast<std::size_t>(free - request_.written.begin())] = Value::of_text("Total");
  return row;
}

std::string_view Totals::longest_label(std::size_t column) const {
  const auto found = std::ranges::find(request_.subtotals, column);
  if (found == request_.subtotals.end()) return {};
  return levels_[static_cast<std::size_t>(found - request_.subtotals.begin()) + 1].longest_label;
}

std::string Totals::end_run(std::uint32_t number) {
  constexpr std::size_t kLongestKey = 1000;
  const std::size_t depth = open_runs_--;
  Level& level = levels_[depth];
  const std::string label = shorten(label_of_run(level.key.get()), kLongestKey) + " Total";
  if (label.size() > level.longest_label.size()) level.longest_label = label;
  std::vector<Value> row = values_of(level);
  row[request_.subtotals[depth - 1]] = Value::of_text(label);
  std::string xml = spell(row, level.top, number, depth);
  for (std::size_t i = 0; i < columns_.size(); ++i)
    levels_[depth - 1].totals[i].add(std::exchange(level.totals[i], {}));
  return xml;
}

std::string Totals::spell_totals(std::uint32_t number) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const ExportRequest::Column& column = request_.written[columns_[i]];
    const ColumnTotal& total = levels_[0].totals[i];
    if (column.total == TotalIs::kCount) continue;
    Place place = book_.place(sheet_, {number, first_.column + static_cast<std::uint32_t>(columns_[i])});
    place.column_name = column.name;
    if (total.is_mostly_text()) {
      fail(
          "{}: totals needs a numeric column, and this one has mostly text or booleans; give it a numeric "
          "type, such as "
          "DOUBLE, in `types`",
          place.to_text());
    }
    if (total.numerals() == 0) continue;
    book_.reporter().warn(
        Code::kAmbiguous, Action::kSkipped, std::move(place),
        advised(fmt::format("the total leaves out {} written as text", counted(total.numerals(), "number")),
                "; give the column a numeric type, such as DOUBLE, in `types`"));
  }
  return spell(values(), first_.row, number, 0);
}

std::string Totals::formula_of(std::size_t column, std::uint32_t top, std::uint32_t bottom) const {
  constexpr std::array kCodes{9, 1, 3, 5, 4};
  // The codes above 100 leave out hidden rows, and so would give 0 for a group that is folded.
  const int code = kCodes[static_cast<std::size_t>(*request_.written[column].total)] +
                   (request_.subtotals.empty() ? 100 : 0);
  if (request_.table)
    return fmt::format("SUBTOTAL({},{}{})", code, *request_.table,
                       syntax::bracketed_column(request_.written[column].name));
  return fmt::format("SUBTOTAL({0},{1}{2}:{1}{3})", code,
                     column_letters(first_.column + static_cast<std::uint32_t>(column)), top, bottom);
}

/// The totals have the depth 0.
std::string Totals::spell(const std::vector<Value>& row, std::uint32_t top, std::uint32_t number,
                          std::size_t depth) {
  if (depth > 0 && !subtotal_style_)
    subtotal_style_ = book_.styles().derive(
        0, {.is_bold = true,
            .fill_color = request_.is_plain ? std::nullopt : std::optional<std::string>("F2F5FA")});
  const std::uint32_t base = depth > 0 ? *subtotal_style_
                             : request_.is_plain
                                 ? 0
                                 : book_.styles().derive(0, {.is_bold = true, .line_above = "thin"});
  const std::string digits = std::to_string(number);
  std::string xml = depth > 1 ? fmt::format(R"(<row r="{}" outlineLevel="{}">)", digits, depth - 1)
                              : fmt::format(R"(<row r="{}">)", digits);
  for (std::uint32_t i = 0; i < row.size(); ++i) {
    const Value& value = row[i];
    const std::string letters = column_letters(first_.column + i);
    if (!request_.written[i].total) {
      if (!value.is_blank() || base != 0) append_cell(xml, letters, digits, value, base, book_.date_system());
      continue;
    }
    const std::uint32_t style = styles_.style_for(i, value.is_blank() ? Value::of_integer(0) : value, base);
    if (top < number) {
      append_formula_cell(xml, letters + digits, escape_string(formula_of(i, top, number - 1)), value, style,
                          book_.date_system());
    } else if (request_.has_header) {
      // With no records it covers the header, so that it can grow when some are appended.
      const std::string_view header = request_.written[i].total == TotalIs::kCount ? "-1" : "";
      append_formula_cell(xml, letters + digits, formula_of(i, top - 1, top - 1).append(header), value, style,
                          book_.date_system());
    } else {
      append_cell(xml, letters, digits, value.kind == Kind::kError ? Value() : value, style,
                  book_.date_system());
    }
  }
  return xml += "</row>";
}

}  // namespace xlsx
