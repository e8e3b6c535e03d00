#include "core/write/report/links.h"

#include <algorithm>

#include "core/formula/sheets.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"

namespace xlsx {
namespace {

/// Excel refuses a whole file for one address whose host it can't read.
bool is_host_name(std::string_view host) {
  if (host.starts_with('['))
    return host.size() > 3 && host.ends_with(']') &&
           host.find_first_not_of("0123456789abcdefABCDEF:.", 1) == host.size() - 1;
  return !host.empty() && !host.starts_with('.') && !host.starts_with('-') &&
         host.find("..") == std::string_view::npos && std::ranges::all_of(host, [](char c) {
           return is_letter(c) || is_digit(c) || !is_ascii(c) || c == '.' || c == '-' || c == '_';
         });
}

bool is_web_authority(std::string_view authority) {
  if (std::ranges::count(authority, '@') > 1) return false;
  authority.remove_prefix(authority.find('@') + 1);
  const std::size_t colon = authority.ends_with(']') ? std::string_view::npos : authority.rfind(':');
  return is_host_name(authority.substr(0, colon)) &&
         (colon == std::string_view::npos || parse_integer<std::uint16_t>(authority.substr(colon + 1)));
}

}  // namespace

std::optional<std::string> to_link_target(std::string_view address) {
  constexpr std::size_t kLongestAddress = 2079;
  address = trim(address);
  const std::string scheme = lower_ascii(address.substr(0, address.find(':')));
  std::string_view rest = address.substr(scheme.size());
  const bool is_web = (scheme == "http" || scheme == "https") && consume(rest, "://") &&
                      is_web_authority(rest.substr(0, rest.find_first_of("/?#")));
  const std::string_view recipient = rest.substr(0, rest.find('?'));
  const bool is_mail = scheme == "mailto" && recipient.find('@') != std::string_view::npos &&
                       recipient.find('/') == std::string_view::npos &&
                       is_host_name(recipient.substr(recipient.rfind('@') + 1));
  if ((!is_web && !is_mail) || address.find("\uFFFE") != std::string_view::npos ||
      address.find("\uFFFF") != std::string_view::npos)
    return std::nullopt;
  std::string target;
  for (const char c : address) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') return std::nullopt;
    target += std::string_view(" \"<>\\^`{|}").find(c) != std::string_view::npos ? fmt::format("%{:02X}", c)
                                                                                 : std::string(1, c);
  }
  return target.size() <= kLongestAddress ? std::optional(target) : std::nullopt;
}

SheetLinks::SheetLinks(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit)
    : book_(book),
      sheet_(sheet),
      edit_(edit),
      count_(items_of(edit.root(), "hyperlinks").size()),
      memory_(book.package().resources(), "the links of a sheet") {}

bool SheetLinks::refuse(Address cell, const Value& address, std::string_view why) {
  book_.reporter().warn(Code::kNotAllowed, Action::kSkipped, book_.place(sheet_, cell),
                        fmt::format("this cell gets no link, because {}", why), address);
  return false;
}

bool SheetLinks::add(Address cell, const Value& address) {
  constexpr std::size_t kMostLinks = 65'530;
  constexpr std::size_t kBytesPerLink = 500;
  const std::string_view text = address.kind == Kind::kText ? trim(address.text()) : "";
  if (address.is_blank() || (address.kind == Kind::kText && text.empty())) return false;
  const std::optional<Reference> place =
      text.starts_with('#') ? parse_reference(text.substr(1)) : std::nullopt;
  const std::optional<std::string> target = to_link_target(text);
  const bool is_place = place && place->sheet.value_or("").find_first_of("[]:\\/") == std::string::npos;
  if (!is_place && !target)
    return refuse(cell, address,
                  describe(address) + " is no http, https or mailto address, and no cell such as #Sheet!A1");
  if (count_ == kMostLinks) return refuse(cell, address, "Excel allows only 65,530 links on a sheet");
  ++count_;
  memory_.add(kBytesPerLink + text.size());
  if (list_ == nullptr) list_ = &edit_.root().ensure("hyperlinks", kWorksheetOrder);
  if (is_place) {
    const std::string location =
        (place->sheet ? quote_sheet(*place->sheet) + '!' : "") + to_text(place->area);
    list_->append(
        fmt::format(R"(<hyperlink ref="{}" location="{}"/>)", to_text(cell), escape_string(location)));
    return true;
  }
  const std::string_view relationships = book_.dialect().relationships;
  if (edit_.root().get("xmlns:r") != relationships) list_->set("xmlns:r", relationships);
  list_->append(fmt::format(
      R"(<hyperlink ref="{}" r:id="{}"/>)", to_text(cell),
      book_.package().link(sheet_.part, fmt::format("{}/hyperlink", relationships), *target, true)));
  return true;
}

}  // namespace xlsx
