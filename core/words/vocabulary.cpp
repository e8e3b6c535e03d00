#include "core/words/vocabulary.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <string>

#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

// Each list is in folded case, with a bar on both sides of every entry.

constexpr std::string_view kTotals =
    "|total|totals|grand total|grand totals|overall total|sum|sum total|subtotal|sub-total|sub total"
    "|summe|gesamt|gesamtsumme|gesamtergebnis|gesamtbetrag|insgesamt|zwischensumme|endsumme"
    "|totale|totali|totale generale|totale complessivo|totaux|total général|sous-total|somme"
    "|total general|totales|suma|suma total|total geral|totais|soma|totaal|eindtotaal|subtotaal"
    "|totalt|summa|i alt|yhteensä|razem|ogółem|celkem|spolu|összesen|toplam|genel toplam|jumlah|tổng cộng"
    "|итого|итог|всего|общий итог|разом|всього|σύνολο|المجموع|合计|总计|小计|合計|總計|総計|小計|합계|총계"
    "|計|総数|总数|소계|계|전체|zusammen|ensemble|subtotale|subtotales|всего по|итого по|";

constexpr std::string_view kSummaries =
    "|average|averages|avg|mean|median|minimum|maximum|min|max|count|std dev|stdev|standard deviation"
    "|sd|std|stddev|std. dev.|cv|cv%|%cv|rsd"
    "|mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde|среднее|平均|";

constexpr std::string_view kBalances =
    "|balance|opening balance|closing balance|beginning balance|starting balance|ending balance|final balance"
    "|previous balance|balance forward|balance brought forward|balance carried forward|brought forward"
    "|carried forward|balance b/f|balance c/f|saldo|anfangssaldo|endsaldo|anfangsbestand|endbestand|übertrag"
    "|alter kontostand|neuer kontostand|beginsaldo|eindsaldo|saldo anterior|saldo inicial|saldo final"
    "|saldo iniziale|saldo finale|solde initial|solde final|ancien solde|nouveau solde|входящий остаток"
    "|исходящий остаток|期初余额|期末余额|前月繰越|次月繰越|";

constexpr std::string_view kRates =
    "|rate|ratio|percent|percentage|pct|share|margin|avg|average|mean|per|price|index|balance|year"
    "|preis|kurs|satz|anteil|saldo|prix|taux|solde|precio|tasa|preço|taxa|prezzo|цена|остаток|";

constexpr std::string_view kWordsForColumn =
    "|column|field|spalte|colonne|columna|coluna|colunas|colonna|kolom|kolumna|kolumn|sloupec|столбец|列|열|";

constexpr std::string_view kUnits =
    "|%|‰|°|°c|°f|℃|℉|k|deg|degc|deg c|degf|deg f|rad|pct|percent|ppm|ppb|bp|bps"
    "|m|km|cm|mm|µm|μm|um|nm|mi|ft|in|yd|ha|m2|m3|km2|cm2|cm3|ft2|ft3|m²|m³|km²|cm²|cm³|sqm|sqft"
    "|g|kg|mg|µg|μg|ug|t|kt|lb|lbs|oz|l|ml|µl|μl|dl|cl|hl|gal|mol|mmol"
    "|s|ms|µs|μs|ns|sec|min|h|hr|hrs|d|yr|seconds|minutes|hours|days|weeks|months|years"
    "|n|kn|pa|hpa|kpa|mpa|bar|mbar|psi|mmhg|j|kj|mj|gj|cal|kcal|w|kw|mw|gw|wh|kwh|mwh|gwh"
    "|v|mv|kv|a|ma|ah|mah|ω|ohm|hz|khz|mhz|ghz|db|lx|rpm|mph|kph|kb|mb|gb|tb"
    "|pc|pcs|pieces|units|items|each|ea|stk|stück|count|tons|tonnes|meters|metres|litres|liters"
    "|usd|eur|gbp|chf|jpy|cny|cad|aud|nzd|sek|nok|dkk|pln|czk|huf|inr|brl|mxn|zar|rub|kr|zł|kč|r$|us$"
    "|teur|keur|kusd"
    "|dd|yy|yyyy|dd.mm.yyyy|yyyy-mm-dd|hh:mm|hh:mm:ss|'000|000s|'000s|bn|mn"
    "|1 000|1000|in %|en %|в %|anzahl|prozent|nombre|número|no.|number|thousands|millions"
    "|mill. eur|mio. eur|человек|единиц"
    "|人|千人|円|千円|百万円|件|世帯|％|명|천명|개|원|백만원|";

constexpr std::string_view kLedgerSides = "|dr|cr|dr.|cr.|";

constexpr std::string_view kPlaceholders =
    "|n/a|na|n.a.|n.a|nan|nil|none|null|tbd|tba|tbc|nd|n.d.|n/d|unknown|missing|pending|x|?|.|..|...|";

constexpr std::string_view kDashes = "|-|--|---|–|—|−|";

// The capitals beyond ASCII are listed too, for the sake of kMarkShapes.
constexpr std::string_view kMissingMarks =
    "|-|--|---|–|—|−|―|－|‐|‑|ー|─|(-)|-.-|.|..|...|....|…|……|‥|⋯|·|•|・|・・・|･･･|．|:|/|//|///"
    "|*|**|***|＊|?"
    "|x|×|ｘ|Ｘ|(x)|[x]|[c]|[z]|[u]|[w]|(na)|(d)|(s)|na|n/a|#n/a|n.a.|n.a"
    "|n. a.|nan|null|n/d|nd|n.d.|n.d|np|n.p."
    "|ns|n.s.|n/s|nc|n.c.|n/c|k.a.|k. a.|n.v.|n. v.|s.o.|s/o|s.d.|s/d|н/д|Н/Д|Н/д|н.д.|Н.д.|Н.Д."
    "|н. д.|х|Х|不詳|不明|미상|";
constexpr std::size_t kLongestWord = 32;

/// The order of words that is quickest to search.
constexpr bool sorts_before(std::string_view a, std::string_view b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

template <const std::string_view& kList>
constexpr auto kSortedWords = [] {
  std::array<std::string_view, static_cast<std::size_t>(std::ranges::count(kList, '|') - 1)> words{};
  std::size_t start = 1;
  for (std::string_view& word : words) {
    word = kList.substr(start, kList.find('|', start) - start);
    start += word.size() + 1;
  }
  std::sort(words.begin(), words.end(), sorts_before);
  return words;
}();

template <const std::string_view& kList>
bool is_listed_word(std::string_view text) {
  const auto& words = kSortedWords<kList>;
  return text.size() <= kLongestWord &&
         std::binary_search(words.begin(), words.end(), fold_case(text), sorts_before);
}

/// Letter case changes at most one bit of an ASCII letter, and only the second byte of the others here.
constexpr std::size_t start_hash(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return static_cast<std::size_t>(static_cast<unsigned char>(text[at]));
  };
  if (is_ascii(text[0]))
    return (byte(0) % 32 * 32 + (is_ascii(text[1]) ? byte(1) % 32 : 0)) * 32 +
           (is_ascii(text[2]) ? byte(2) % 32 : 0);
  return byte(0) >= 0xE0 ? (byte(0) % 8 * 64 + byte(1) % 64) * 64 + byte(2) % 64 : byte(0);
}

constexpr auto kTotalStarts = [] {
  std::array<std::uint64_t, 512> bits{};
  for (const std::string_view word : kSortedWords<kTotals>) {
    const std::size_t hash = start_hash(word);
    bits[hash / 64] |= std::uint64_t{1} << hash % 64;
  }
  // The capitals of some Cyrillic letters start with another byte.
  bits[0xD0 / 64] |= std::uint64_t{1} << 0xD0 % 64;
  bits[0xCE / 64] |= std::uint64_t{1} << 0xCE % 64;
  return bits;
}();

/// Sums up the ends and the length of a text, in either case of ASCII.
constexpr std::size_t shape_hash(std::string_view text) {
  const auto byte = [](char c) { return static_cast<std::size_t>(static_cast<unsigned char>(c) | 32U); };
  return (byte(text.front()) * 521 + byte(text.back()) * 11 + text.size()) % 8192;
}

constexpr auto kMarkShapes = [] {
  std::array<std::uint64_t, 128> bits{};
  for (const std::string_view mark : kSortedWords<kMissingMarks>) {
    const std::size_t hash = shape_hash(mark);
    bits[hash / 64] |= std::uint64_t{1} << hash % 64;
  }
  return bits;
}();

/// Sums up three bytes, in either case of ASCII.
constexpr std::size_t edge_hash(std::string_view text, std::size_t at) {
  const auto byte = [&](std::size_t i) {
    return static_cast<std::size_t>(static_cast<unsigned char>(text[at + i]));
  };
  return byte(0) % 32 * 1024 + byte(1) % 32 * 32 + byte(2) % 32;
}

/// The first three bytes of the words for totals and summaries, and the last three of the former.
constexpr auto kTotalEdges = [] {
  std::array<std::array<std::uint64_t, 512>, 2> bits{};
  const auto add = [&](std::size_t side, std::string_view word) {
    const std::size_t hash = edge_hash(word, side == 0 ? 0 : word.size() - 3);
    bits[side][hash / 64] |= std::uint64_t{1} << hash % 64;
  };
  for (const std::string_view word : kSortedWords<kTotals>) {
    add(0, word);
    add(1, word);
  }
  for (const std::string_view word : kSortedWords<kSummaries>) {
    if (word.size() >= 3) add(0, word);
  }
  for (const std::string_view word : kSortedWords<kBalances>) add(0, word);
  for (const std::string_view word : {"Итого", "ИТОГО", "Всего", "ВСЕГО", "Разом", "Σύνολο"}) add(0, word);
  for (const std::string_view word : {"total:", "total)"}) add(1, word);
  return bits;
}();

[[gnu::always_inline]] inline bool has_edge_of_total(std::string_view text, std::size_t side) {
  const std::size_t hash = edge_hash(text, side == 0 ? 0 : text.size() - 3);
  return (kTotalEdges[side][hash / 64] >> hash % 64 & 1U) != 0;
}

[[gnu::noinline]] bool has_total_at_an_edge(std::string_view text) {
  const auto is_total = [](std::string_view word) {
    return is_word_for_total(word) || word.ends_with("計") || word.ends_with("计") || word.ends_with("계");
  };
  if (has_edge_of_total(text, 0)) {
    const std::string_view word = text.substr(0, text.find_first_of(" :"));
    if (is_total(word) || is_word_for_total(text) || is_word_for_summary(text) || is_word_for_balance(text) ||
        equals_ignoring_case(word.substr(0, 6), "gesamt"))
      return true;
  }
  if (!has_edge_of_total(text, 1)) return false;
  if (text.ends_with(')')) text.remove_suffix(1);
  return is_total(text.substr(text.find_last_of(" (") + 1));
}

[[gnu::noinline]] bool is_listed_total(std::string_view text) {
  for (const std::string_view colon : {":", "："}) {
    if (text.ends_with(colon)) text.remove_suffix(colon.size());
  }
  std::string words = collapse_spaces(text);
  if (is_listed_word<kTotals>(words)) return true;
  return std::erase(words, ' ') > 0 && is_listed_word<kTotals>(words);
}

}  // namespace

[[gnu::flatten]] bool may_name_a_total(std::string_view text) {
  return text.size() >= 3 && (has_edge_of_total(text, 0) || has_edge_of_total(text, 1)) &&
         has_total_at_an_edge(text);
}

bool is_word_for_summary(std::string_view text) {
  if (text.ends_with(':')) text.remove_suffix(1);
  return !text.empty() && text.size() <= kLongestWord && is_listed_word<kSummaries>(text);
}

bool is_word_for_balance(std::string_view text) {
  if (text.ends_with(':')) text.remove_suffix(1);
  // More may follow, as in `Balance at 31 May`.
  for (std::size_t end = 0; end < std::min(text.size(), kLongestWord);) {
    end = std::min(text.find(' ', end + 1), text.size());
    if (is_listed_word<kBalances>(text.substr(0, end))) return true;
  }
  return false;
}

bool is_default_column_name(std::string_view name) {
  const std::size_t length = name.find_last_not_of("0123456789") + 1;
  return length < name.size() && is_listed_word<kWordsForColumn>(trim(name.substr(0, length)));
}

bool names_a_rate(std::string_view name) {
  std::string label(name);
  std::replace_if(
      label.begin(), label.end(), [](char c) { return is_ascii(c) && !is_letter(c); }, ' ');
  const std::vector<std::string_view> words = split_words(label);
  // `Last year` holds amounts, and `Year` does not.
  return name.find('%') != std::string_view::npos || std::ranges::any_of(words, [&](std::string_view word) {
           return word.size() <= kLongestWord && is_listed_word<kRates>(word) &&
                  (words.size() == 1 || !equals_ignoring_case(word, "year"));
         });
}

[[gnu::flatten]] bool is_word_for_total(std::string_view text) {
  if (text.size() < 3 || text.size() > kLongestWord) return false;
  const std::size_t hash = start_hash(text);
  return ((kTotalStarts[hash / 64] >> hash % 64 & 1U) != 0 || text[1] == ' ') && is_listed_total(text);
}

bool has_word_for_total(std::string_view text) {
  constexpr std::size_t kEnoughOfLabel = 200;
  std::string label = collapse_spaces(text.substr(0, kEnoughOfLabel));
  std::replace_if(
      label.begin(), label.end(), [](char c) { return is_ascii(c) && !is_letter(c); }, ' ');
  for (const std::string_view word : split_words(label)) {
    // Chinese, Japanese and Korean put the word at the end, with no space, and German compounds start with
    // it.
    if (is_word_for_total(word) || word.ends_with("計") || word.ends_with("计") || word.ends_with("계") ||
        lower_ascii(word).starts_with("gesamt"))
      return true;
  }
  return false;
}

bool is_unit(std::string_view text) {
  if (text.empty() || text.size() > kLongestWord || is_placeholder(text)) return false;
  for (std::size_t slash = 0; slash != std::string_view::npos;
       text.remove_prefix(std::min(slash, text.size() - 1) + 1)) {
    slash = text.find('/');
    const std::string_view part = text.substr(0, slash);
    const std::string_view after_sign = trim(part.substr(leading_currency_sign(part).size()));
    if (part.empty() || (!after_sign.empty() && !is_listed_word<kUnits>(after_sign))) return false;
  }
  return true;
}

bool is_ledger_side(std::string_view text) { return is_listed_word<kLedgerSides>(text); }
bool is_placeholder(std::string_view text) { return is_listed_word<kPlaceholders>(text); }
bool is_dash(std::string_view text) { return is_listed_word<kDashes>(text); }

bool is_missing_mark(std::string_view text) {
  if (text.empty()) return false;
  const std::size_t hash = shape_hash(text);
  return (kMarkShapes[hash / 64] >> hash % 64 & 1U) != 0 && is_listed_word<kMissingMarks>(text);
}

}  // namespace xlsx
