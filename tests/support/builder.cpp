#include "tests/support/builder.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "core/base/address.h"
#include "core/base/calendar.h"
#include "core/base/decimal.h"
#include "core/base/iso.h"
#include "core/base/text.h"

namespace xlsx::test {
namespace {

constexpr std::string_view kMain = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view kRels = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

std::string escaped(std::string_view text) {
  return replaced(replaced(replaced(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

/// Cuts `text` at the separator and returns what followed it.
std::optional<std::string_view> cut(std::string_view& text, std::string_view separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(at + separator.size());
  text = text.substr(0, at);
  return rest;
}

std::string relationships_xml(const std::vector<std::pair<std::string, std::string>>& relationships) {
  std::string xml = R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
  int number = 0;
  for (const auto& [type, target] : relationships) {
    xml += fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"{}/>)", ++number, kRels, type,
                       escaped(target), type == "hyperlink" ? R"( TargetMode="External")" : "");
  }
  return xml + "</Relationships>";
}

std::string usual_format(Kind kind) {
  if (kind == Kind::kDate) return "yyyy-mm-dd";
  if (kind == Kind::kTime) return "h:mm:ss";
  return kind == Kind::kDuration ? "[h]:mm" : "yyyy-mm-dd h:mm";
}

}  // namespace

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;
       text.remove_prefix(at + from.size())) {
    result.append(text.substr(0, at)).append(to);
  }
  return result.append(text);
}

std::string zip(const Parts& parts, bool deflates) {
  zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_t* archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  zip_source_keep(memory);
  for (const auto& [name, content] : parts) {
    const zip_int64_t index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index),
                             deflates ? ZIP_CM_DEFLATE : ZIP_CM_STORE, deflates ? 1 : 0);
  }
  zip_stat_t written;
  if (zip_close(archive) != 0 || zip_source_stat(memory, &written) != 0)
    throw std::runtime_error("cannot write a zip");
  std::string bytes(written.size, '\0');
  zip_source_open(memory);
  zip_source_read(memory, bytes.data(), bytes.size());
  zip_source_close(memory);
  zip_source_free(memory);
  return bytes;
}

Source as_blob(std::string bytes) { return {"", std::make_shared<const std::string>(std::move(bytes))}; }

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

Builder& Builder::sheet(std::string name, std::string state) {
  sheets_.push_back({std::move(name), std::move(state), "", "", "", {}});
  return *this;
}

Builder::SheetXml& Builder::current() {
  if (sheets_.empty()) sheet("Data");
  return sheets_.back();
}

std::size_t Builder::index_of(const Style& style) {
  if (std::ranges::find(styles_, style) == styles_.end()) styles_.push_back(style);
  return static_cast<std::size_t>(std::ranges::find(styles_, style) - styles_.begin());
}

std::string Builder::styles_xml() const {
  std::string codes;
  std::string styles;
  std::string fills = R"(<fill><patternFill patternType="none"/></fill>)";
  unsigned format_id = 163;
  unsigned fill_count = 0;
  for (const Style& style : styles_) {
    if (!style.format.empty())
      codes += fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", ++format_id, escaped(style.format));
    while (fill_count < style.fill) {
      fills += fmt::format(
          R"(<fill><patternFill patternType="solid"><fgColor rgb="FFC0C0{:02X}"/></patternFill></fill>)",
          ++fill_count);
    }
    styles += fmt::format(
        R"(<xf numFmtId="{}" fontId="{}" fillId="{}" borderId="{}"><alignment indent="{}"/></xf>)",
        style.format.empty() ? 0 : format_id, style.bold, style.fill, style.border, style.indent);
  }
  return fmt::format(R"(<styleSheet xmlns="{}"><numFmts>{}</numFmts><fonts><font/><font><b/></font></fonts>)"
                     R"(<fills>{}</fills><borders><border/><border><bottom style="thin"/></border></borders>)"
                     "<cellXfs>{}</cellXfs></styleSheet>",
                     kMain, codes, fills, styles);
}

unsigned Builder::take_look(std::string_view& text, std::string_view opening, Style& style) {
  std::string_view words = trim(text);
  unsigned level = 0;
  if (!consume(words, opening)) return level;
  text = trim(cut(words, "}").value());
  const std::map<std::string_view, unsigned*> fields{{"bold", &style.bold},
                                                     {"fill", &style.fill},
                                                     {"border", &style.border},
                                                     {"indent", &style.indent},
                                                     {"level", &level}};
  for (std::string_view word : split_words(trim(words))) {
    const unsigned number = parse_integer<unsigned>(cut(word, "=").value_or("1")).value();
    if (!word.empty()) *fields.at(word) = number;
  }
  return level;
}

std::string Builder::cell_xml(const std::string& address, std::string_view text, Style style) {
  if (text.starts_with("<c")) return replaced(text, "{}", address);
  take_look(text, "{cell ", style);
  std::string& format = style.format;
  if (!text.starts_with('\'')) format = cut(text, " @ ").value_or("");
  std::string formula;
  if (consume(text, "=")) {
    const auto result = cut(text, " -> ");
    formula = "<f>" + escaped(text) + "</f>";
    text = result.value_or("");
  }
  std::string type;
  std::string value(text);
  if (const auto moment = parse_iso(text); moment && moment->kind != Kind::kTimestampTz) {
    const std::int64_t serial =
        kClockKinds.has(moment->kind) ? moment->integer : to_serial(moment->integer, DateSystem::k1900);
    value = fmt::format("{:.17g}", static_cast<double>(serial) / kDay);
    if (format.empty()) format = usual_format(moment->kind);
  } else if (text == "TRUE" || text == "FALSE") {
    type = "b";
    value = text == "TRUE" ? "1" : "0";
  } else if (text.starts_with('#')) {
    type = "e";
  } else if (!text.empty() && !Decimal::parse(text)) {
    consume(text, "'");
    value = escaped(replaced(replaced(text, "~", " "), "\\n", "\n"));
    type = formula.empty() ? "s" : "str";
  }
  if (type == "s") {
    const auto [entry, is_new] = string_indexes_.emplace(value, string_indexes_.size());
    if (is_new) strings_ += R"(<si><t xml:space="preserve">)" + value + "</t></si>";
    value = std::to_string(entry->second);
  }
  return fmt::format(R"(<c r="{}"{}{}>{}{}</c>)", address,
                     style == Style() ? "" : fmt::format(R"( s="{}")", index_of(style)),
                     type.empty() ? "" : fmt::format(R"( t="{}")", type), formula,
                     value.empty() && type.empty() ? "" : "<v>" + value + "</v>");
}

Builder& Builder::row(std::string_view cells, bool is_hidden) {
  const unsigned number = ++current().row_count;
  Style style;
  const unsigned level = take_look(cells, "{row ", style);
  std::string xml;
  std::uint32_t column = 0;
  for (std::optional<std::string_view> rest = cells; rest;) {
    std::string_view cell = *rest;
    rest = cut(cell, "|");
    ++column;
    if (!trim(cell).empty()) xml += cell_xml(to_text(Address{number, column}), trim(cell), style);
  }
  if (xml.empty() && !is_hidden) return *this;
  return raw_rows(fmt::format(R"(<row r="{}"{}{}>{}</row>)", number, is_hidden ? R"( hidden="1")" : "",
                              level > 0 ? fmt::format(R"( outlineLevel="{}")", level) : "", xml));
}

Builder& Builder::rows(std::string_view lines) {
  for (std::optional<std::string_view> rest = lines; rest;) {
    std::string_view line = *rest;
    rest = cut(line, "\n");
    row(line);
  }
  return *this;
}

Builder& Builder::freeze(unsigned row_count) {
  return before(fmt::format(
      R"(<sheetViews><sheetView><pane ySplit="{}" state="frozen"/></sheetView></sheetViews>)", row_count));
}

Builder& Builder::summaries_above() {
  current().before.insert(0, R"(<sheetPr><outlinePr summaryBelow="0"/></sheetPr>)");
  return *this;
}

Builder& Builder::name_locally(std::string_view name, std::string_view cells) {
  const std::string sheet_name = escaped(replaced(current().name, "'", "''"));
  names_ += fmt::format(R"(<definedName name="{}" localSheetId="{}">'{}'!{}</definedName>)", name,
                        sheets_.size() - 1, sheet_name, cells);
  return *this;
}

Builder& Builder::filter(std::string_view area) {
  return name_locally("_xlnm._FilterDatabase", area).after(fmt::format(R"(<autoFilter ref="{}"/>)", area));
}

Builder& Builder::print_titles(std::string_view span) { return name_locally("_xlnm.Print_Titles", span); }

Builder& Builder::before(std::string_view xml) {
  current().before += xml;
  return *this;
}

Builder& Builder::raw_rows(std::string_view xml) {
  current().rows += xml;
  return *this;
}

Builder& Builder::after(std::string_view xml) {
  current().after += xml;
  return *this;
}

Builder& Builder::relate(std::string type, std::string target) {
  current().relationships.emplace_back(std::move(type), std::move(target));
  return *this;
}

Builder& Builder::relate_package(std::string type, std::string target) {
  package_relationships_.emplace_back(std::move(type), std::move(target));
  return *this;
}

Builder& Builder::in_workbook(std::string_view xml) {
  in_workbook_ += xml;
  return *this;
}

Builder& Builder::part(const std::string& name, std::string xml) {
  own_parts_[name] = std::move(xml);
  return *this;
}

Parts Builder::parts() const {
  Parts parts = own_parts_;
  Relationships relationships;
  std::string listed;
  for (const SheetXml& sheet : sheets_) {
    const std::size_t number = relationships.size() + 1;
    relationships.emplace_back("worksheet", fmt::format("worksheets/sheet{}.xml", number));
    listed += fmt::format(R"(<sheet name="{0}" sheetId="{1}" state="{2}" r:id="rId{1}"/>)",
                          escaped(sheet.name), number, sheet.state);
    parts.emplace(
        "xl/" + relationships.back().second,
        fmt::format(R"(<worksheet xmlns="{}" xmlns:r="{}">{}<sheetData>{}</sheetData>{}</worksheet>)", kMain,
                    kRels, sheet.before, sheet.rows, sheet.after));
    parts.emplace(fmt::format("xl/worksheets/_rels/sheet{}.xml.rels", number),
                  relationships_xml(sheet.relationships));
  }
  relationships.insert(relationships.end(),
                       {{"styles", "styles.xml"}, {"sharedStrings", "sharedStrings.xml"}});
  parts.emplace("_rels/.rels", relationships_xml(package_relationships_));
  parts.emplace("xl/_rels/workbook.xml.rels", relationships_xml(relationships));
  parts.emplace(
      "xl/workbook.xml",
      fmt::format(R"(<workbook xmlns="{}" xmlns:r="{}"><sheets>{}</sheets>{}</workbook>)", kMain, kRels,
                  listed,
                  (names_.empty() ? "" : "<definedNames>" + names_ + "</definedNames>") + in_workbook_));
  parts.emplace("xl/styles.xml", styles_xml());
  parts.emplace("xl/sharedStrings.xml", fmt::format(R"(<sst xmlns="{}">{}</sst>)", kMain, strings_));
  std::erase_if(parts, [](const auto& part) { return part.second.empty(); });
  for (const auto& own : own_parts_) {
    if (!own.second.empty())
      parts[own.first] = replaced(replaced(own.second, "{main}", kMain), "{rels}", kRels);
  }
  return parts;
}

}  // namespace xlsx::test
