#pragma once

#include <string_view>

// The words that the rules of layout know. All take trimmed text, in any case.

namespace xlsx {

/// Whether the text is nothing but a word for a total, spaces and a colon aside. It is quick to say no.
bool is_word_for_total(std::string_view text);
/// Whether such a word is a part of it, as in `Total December` or `東京都計`.
bool has_word_for_total(std::string_view text);
/// A quick test, which is true if the text starts or ends like such a word, or like one for a summary or a
/// balance.
bool may_name_a_total(std::string_view text);
/// `Average`, `Maximum` and the like.
bool is_word_for_summary(std::string_view text);
/// Whether it starts with `Opening balance`, `Carried forward` or the like.
bool is_word_for_balance(std::string_view text);
/// As `Column1`, which a spreadsheet program makes up.
bool is_default_column_name(std::string_view name);
/// Whether a column of this name holds what is not added up, such as prices, rates or balances.
bool names_a_rate(std::string_view name);

/// A unit of measure or a currency, such as `kg`, `m/s`, `°C`, `%` or `EUR`.
bool is_unit(std::string_view text);

/// `DR` or `CR`, which mark an amount as a debit or a credit.
bool is_ledger_side(std::string_view text);

/// What people type for a value that they lack, such as `n/a` or `TBD`.
bool is_placeholder(std::string_view text);

bool is_dash(std::string_view text);

/// What tables of figures print in place of a figure, such as `-`, `..`, `:`, `x` or `n/a`.
bool is_missing_mark(std::string_view text);

}  // namespace xlsx
