#include "ext/export/cell_rows.h"

#include <cmath>
#include <utility>

#include "core/intl/unicode.h"
#include "ext/export/cell_limits.h"

namespace xlsx {

CellRows::CellRows(ExportSource& source, const std::vector<std::optional<Type>>& types,
                   const ExportRequest& request, std::optional<std::string> path, Job& job)
    : origin_(source),
      source_(source.rows()),
      request_(request),
      path_(std::move(path)),
      reporter_(job.reporter),
      on_error_(job.rules.choice(Setting::kOnError, kRemedyWords)),
      lanes_(types.size()),
      cells_(types.size()) {
  const bool is_stored = source_.gives_stored_values();
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    Lane& lane = lanes_[i];
    const std::optional<Type>& own = source.columns()[i].type;
    const Type type = types[i].value_or(own.value_or(Type()));
    if (types[i] && type.id != TypeId::kAny) {
      lane.policy.emplace(Demands{type}, job.rules, Provenance{.type = is_stored ? std::nullopt : own});
      lane.literal_kinds = lane.policy->shortcuts().unchanged;
    } else if (is_stored) {
      lane.literal_kinds = lane.stored.emplace(type, job.rules).literal_kinds();
      lane.spots_moments = type.id == TypeId::kAny;
    } else {
      lane.literal_kinds = {Kind::kBlank, Kind::kInteger, Kind::kReal, Kind::kText};
    }
  }
}

void CellRows::begin(DateSystem system) { system_ = system; }

void CellRows::aim_at(const std::string& sheet, std::uint32_t first_row,
                      const std::vector<std::uint32_t>& columns) {
  aim_ = {sheet, first_row, columns, written_};
}

[[gnu::always_inline]] inline bool CellRows::is_ready(const Lane& lane, const Value& value) {
  const bool is_literal = lane.literal_kinds.has(value.kind);
  if (value.kind == Kind::kText)
    return (is_literal || (lane.spots_moments && !may_be_exact_moment(value.text()))) &&
           is_short_ascii(value.text());
  if (!is_literal) return false;
  if (value.kind == Kind::kInteger) return is_short_integer(value.integer);
  return value.kind == Kind::kReal ? std::isfinite(value.real) : value.is_blank();
}

const Value* CellRows::next() {
  while (source_.next()) {
    const Value* values = source_.values();
    for (std::size_t i = 0; i < cells_.size(); ++i)
      cells_[i] = is_ready(lanes_[i], values[i]) ? values[i] : to_cell(i, values[i]);
    if (troubled_.empty() || settle_row()) {
      if (!remarks_.empty()) tell_remarks();
      ++written_;
      return cells_.data();
    }
    remarks_.clear();
    ++rejected_;
  }
  return nullptr;
}

Value CellRows::to_cell(std::size_t column, const Value& value) {
  Lane& lane = lanes_[column];
  const std::size_t first_finding = findings_.size();
  using Is = StoredValues::Reading::Is;
  StoredValues::Reading reading = lane.stored ? lane.stored->interpret(value) : StoredValues::Reading{value};
  if (lane.policy) {
    reading.value = lane.policy->apply(value, findings_);
    const Kind kind = reading.value.kind;
    const bool has_clock = kind == Kind::kTimestamp || kind == Kind::kTimestampTz || kClockKinds.has(kind);
    if (has_clock && value.kind == Kind::kText && has_microseconds(value.text())) reading.is = Is::kRounded;
  }
  const Value cell = fit(lane, reading.value);
  if (findings_.size() > first_finding) {
    troubled_.emplace_back(column, first_finding);
  } else if (reading.is != Is::kExact &&
             !(reading.is == Is::kRounded ? lane.has_told_of_rounding : lane.has_told_of_misfit)) {
    remarks_.emplace_back(column, reading.is);
  }
  return cell;
}

void CellRows::tell_remarks() {
  for (const auto& [column, is] : std::exchange(remarks_, {})) {
    Lane& lane = lanes_[column];
    const Value& value = source_.values()[column];
    if (is == StoredValues::Reading::Is::kRounded) {
      lane.has_told_of_rounding = true;
      reporter_.warn(Code::kOverflow, Action::kChanged, place_of(column, true),
                     advised(fmt::format("{} loses its microseconds, as do any later values of the column, "
                                         "because Excel keeps only milliseconds",
                                         describe(value)),
                             "; to keep them, ask for TEXT in `types`"),
                     value);
    } else if (lane.stored) {
      lane.has_told_of_misfit = true;
      reporter_.warn(
          Code::kInvalid, Action::kKept, place_of(column, true),
          advised(fmt::format("{} is no {}, so it is written as it is stored, as are any later such "
                              "values of the column",
                              describe(value), to_text(lane.stored->type())),
                  "; to convert them, give the column a type in `types`"),
          value);
    }
  }
}

Value CellRows::fit(Lane& lane, const Value& value) {
  switch (value.kind) {
    case Kind::kBlank:
    case Kind::kBoolean:
    case Kind::kTime: return value;
    case Kind::kInteger:
    case Kind::kDecimal: return fit_number(lane, value);
    case Kind::kReal:
      return std::isfinite(value.real) ? value
                                       : refuse(value, Code::kOverflow, "a cell cannot hold an infinity");
    case Kind::kDate:
    case Kind::kTimestamp:
      if (value.integer >= first_moment(system_)) return value;
      return change_to_text(lane, value,
                            system_ == DateSystem::k1904 ? "this workbook's dates start in 1904"
                                                         : "Excel's dates start in 1900");
    case Kind::kDuration:
      if (is_showable_duration(value.integer)) return value;
      return change_to_text(
          lane, value,
          value.integer < 0 ? "Excel shows no negative duration" : "Excel shows no duration so long");
    case Kind::kTimestampTz: return Value::of_text(lane.text = plain_text(value));
    case Kind::kBlob: return refuse(value, Code::kNotAllowed, "a cell cannot hold a blob");
    case Kind::kError:
    case Kind::kText:
    case Kind::kJson:
    case Kind::kSharedString: break;
  }
  const char* fault = text_fault(value.text());
  if (fault == nullptr) return Value::of_text(value.text());
  // Bytes that are no text are logged as a blob, so that any host can read the log.
  return is_valid_utf8(value.text()) ? refuse(value, Code::kOverflow, fault)
                                     : refuse(Value::of(Kind::kBlob, value.text()), Code::kInvalid, fault);
}

Value CellRows::fit_number(Lane& lane, const Value& number) {
  if (to_decimal(number).value_or(Decimal()).significant_digits() <= kDoubleDigits) return number;
  return change_to_text(lane, number, "Excel keeps only 15 digits of a number");
}

Value CellRows::change_to_text(Lane& lane, const Value& value, std::string_view why) {
  lane.text = value.kind == Kind::kDecimal ? std::string(value.text()) : plain_text(value);
  const Value text = Value::of_text(lane.text);
  if (const char* fault = text_fault(lane.text)) return refuse(text, Code::kOverflow, fault);
  findings_.add({Code::kOverflow, Action::kChanged,
                 fmt::format("{} is written as text, because {}", describe(value), why), Place(),
                 value.kind == Kind::kDecimal ? text : value, true});
  return text;
}

Value CellRows::refuse(const Value& value, Code code, std::string_view why) {
  const Action action = on_error_ == Remedy::kReject ? Action::kRejected
                        : on_error_ == Remedy::kNull ? Action::kNulled
                                                     : Action::kFailed;
  findings_.add({code, action,
                 advised(std::string(why),
                         action == Action::kFailed ? "; to go on, set `on_error` to reject or null" : ""),
                 Place(), value});
  return {};
}

bool CellRows::settle_row() {
  const bool is_written = !findings_.drops_row();
  for (const auto& [column, first_finding] : troubled_)
    findings_.locate(first_finding, place_of(column, is_written));
  troubled_.clear();
  return findings_.settle(reporter_);
}

/// A value is named by the cell that it goes to. One that gets no cell is named by its place in the source.
Place CellRows::place_of(std::size_t column, bool is_written) const {
  if (is_written && aim_ && column < aim_->columns.size()) {
    return {path_,
            aim_->sheet,
            "",
            aim_->first_row + written_ - aim_->written_before,
            aim_->columns[column],
            request_.columns[column].name};
  }
  Place place = source_.place(column);
  if (source_.gives_stored_values()) place.file = path_;
  return place;
}

}  // namespace xlsx
