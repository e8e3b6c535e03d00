#include "core/format/ods/error_names.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace xlsx::ods {

std::optional<std::string_view> english_error(std::string_view shown) {
  // The English code comes first.
  static constexpr std::array<std::string_view, 7> kSpellings{
      "#DIV/0! #¡DIV/0! #DEEL/0! #DELING.DOOR.0! #DIVISION/0! #JAKO/0! #DZIEL/0! #ДЕЛ/0!",
      "#N/A #NV #N/D #N/B #N/DISP #I/T #SAKNAS! #PUUTTUU! #N/D! #Н/Д",
      "#NAME? #NOM? #¿NOMBRE? #NOMBRE? #NOME? #NAAM? #NAVN? #NAMN? #NIMI? #NAZWA? #ИМЯ?",
      "#NULL! #NUL! #¡NULO! #NULO! #NULLO! #LEEG! #ПУСТО!",
      "#NUM! #ZAHL! #NOMBRE! #¡NUM! #NÚM! #GETAL! #LUKU! #LICZBA! #ЧИСЛО!",
      "#REF! #BEZUG! #¡REF! #RIF! #VERW! #REFERENCE! #REFERENS! #VIITTAUS! #ADR! #ССЫЛКА!",
      "#VALUE! #WERT! #VALEUR! #¡VALOR! #VALOR! #VALORE! #WAARDE! #VÆRDI! #VERDI! #VÄRDEFEL! #ARVO! #ARG! "
      "#ЗНАЧ!"};
  if (shown.starts_with('#')) {
    for (const std::string_view spellings : kSpellings) {
      const auto words = split_words(spellings);
      if (std::ranges::find(words, shown) != words.end()) return spellings.substr(0, spellings.find(' '));
    }
  }
  // LibreOffice's own errors have only a number.
  std::string_view number = shown;
  if ((consume(number, "Err:") || consume(number, "Fehler:")) && parse_integer<int>(number)) return shown;
  return std::nullopt;
}

bool is_shaped_like_error(std::string_view shown) {
  return shown.size() > 3 && shown[0] == '#' && (is_letter(shown[1]) || !is_ascii(shown[1])) &&
         (shown.back() == '!' || shown.back() == '?') && shown.find(' ') == std::string_view::npos;
}

}  // namespace xlsx::ods
