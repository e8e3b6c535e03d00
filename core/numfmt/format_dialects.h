#pragma once

#include <cstddef>
#include <string_view>

// What number formats have only in some countries.

namespace xlsx {

/// Windows' numbers for calendars.
namespace calendar_id {
inline constexpr unsigned kGregorian = 1;
inline constexpr unsigned kJapanese = 3;
inline constexpr unsigned kTaiwanese = 4;
inline constexpr unsigned kKorean = 5;
inline constexpr unsigned kHijri = 6;
inline constexpr unsigned kThai = 7;
}  // namespace calendar_id

/// The calendar in a locale tag such as `107041E` or `th-TH,107`; 0 if it names none.
unsigned calendar_of_tag(std::string_view tag);
/// Whether a calendar has the Gregorian months and days, whatever it counts its years from.
bool has_gregorian_days(unsigned calendar);

/// The size of another language's word for General at the start of `code`; 0 if there is none.
std::size_t foreign_general_size(std::string_view code);

}  // namespace xlsx
