#include "core/source/workbook_pool.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/base/progress.h"
#include "core/intl/time_zone.h"

namespace xlsx {

ReadingOptions reading_options(const Rules& rules, std::chrono::system_clock::time_point start) {
  const std::optional<std::string> given = rules.text(Setting::kNow);
  const std::int64_t clock = std::chrono::floor<std::chrono::milliseconds>(start).time_since_epoch().count();
  // The zone's rules are loaded only if a formula asks for the time.
  const auto now = [moment = given ? parse_iso(*given).value() : Value::of_zoned(clock, 0),
                    zone = rules.text(Setting::kTimeZone).value()] {
    return moment.kind == Kind::kTimestampTz ? TimeZone(zone).to_local(moment) : moment.integer;
  };
  const std::string delimiter = rules.text(Setting::kDelimiter).value_or("");
  return {rules.text(Setting::kEncoding).value_or(""),
          rules.choice(Setting::kCalculate, kCalculateWords),
          {rules.text(Setting::kLocale).value_or(""), now},
          delimiter == "tab" ? "\t" : delimiter,
          rules.text(Setting::kQuote).value_or("")};
}

std::vector<Source> WorkbookPool::expand(const Source& source) {
  Progress* progress = resources_.progress();
  const auto known = expansions_.find(source.path);
  if (progress != nullptr && (source.is_blob() || known != expansions_.end())) progress->restart();
  if (source.is_blob()) return {source};
  if (known != expansions_.end()) return known->second;
  check_path(source.path, resources_.limits());
  const bool is_pattern = is_file_pattern(source.path, resources_.limits());
  std::vector<Source> sources;
  if (is_pattern || progress != nullptr) {
    for (FileInfo& file : find_sources(source.path, resources_)) {
      if (progress != nullptr) progress->expect_file(file.path, static_cast<std::uint64_t>(file.size));
      sources.push_back({std::move(file.path), nullptr});
    }
  }
  if (!is_pattern) sources = {source};
  if (sources.empty())
    fail("{}: no file {}matches this pattern", source.path,
         resources_.limits().folders ? "that the setting folders allows " : "");
  return expansions_.emplace(source.path, std::move(sources)).first->second;
}

std::shared_ptr<PooledWorkbook> WorkbookPool::open(const Source& source) {
  if (!last_ || last_->source().bytes != source.bytes || last_->source().path != source.path) {
    last_.reset();
    std::unique_ptr<Workbook> stored = open_(source, resources_, cache_, options_);
    const FileVersion version = stored->file().version;
    if (!source.is_blob() && versions_.emplace(source.path, version).first->second != version)
      fail_changed(source.path);
    last_ = std::make_shared<PooledWorkbook>(std::move(stored));
  }
  if (Progress* progress = resources_.progress()) {
    const WorkbookFile& file = last_->file();
    progress->begin_file(file.source.path, static_cast<std::uint64_t>(file.info.size), file.bytes_read);
  }
  return last_;
}

bool WorkbookPool::are_files_unchanged() const {
  return std::ranges::all_of(versions_, [](const auto& known) {
    std::error_code error;
    return os::status_of(std::string(file_on_disk(known.first)), error).version == known.second && !error;
  });
}

}  // namespace xlsx
