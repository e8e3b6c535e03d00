#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/resources.h"
#include "core/intl/locale.h"
#include "core/settings/choices.h"
#include "core/settings/profile.h"
#include "core/settings/settings.h"

namespace xlsx {

/// The value in force of every setting: the user's, else a guess of inference, else the profile's,
/// else the default.
class Rules {
 public:
  Rules() = default;
  explicit Rules(Settings users, Settings guesses = {});

  [[nodiscard]] Profile profile() const { return profile_; }
  [[nodiscard]] const Settings& users() const { return users_; }
  [[nodiscard]] bool is_set(Setting setting) const { return users_.find(setting) != nullptr; }
  /// Whether the value in force is one that inference added.
  [[nodiscard]] bool is_guessed(Setting setting) const;

  [[nodiscard]] std::optional<std::string> text(Setting setting) const;
  /// A setting's value as SQL gives it: NULL, a number or text.
  [[nodiscard]] OwnedValue value(Setting setting) const;
  /// The items of a setting that may be a JSON array.
  [[nodiscard]] std::vector<std::string> list(Setting setting) const;
  [[nodiscard]] std::uint64_t count(Setting setting) const;
  [[nodiscard]] bool is_on(Setting setting) const { return text(setting) == "on"; }
  /// What the value of `setting` stands for. `words` is the list that its row in the table of settings names.
  template <typename Meaning, std::size_t kCount>
  [[nodiscard]] Meaning choice(Setting setting, const std::array<Word<Meaning>, kCount>& words) const {
    return choose_word("value", text(setting).value_or(""), words).meaning;
  }

  /// The decimal and group marks in force. Setting both to the same character is an Error.
  [[nodiscard]] Marks marks() const;
  /// Whether the user has said how numbers are spelled.
  [[nodiscard]] bool has_marks() const;
  /// Whether the user has said how dates are spelled.
  [[nodiscard]] bool has_date_patterns() const;
  [[nodiscard]] OnWarning on_warning() const { return choice(Setting::kOnWarning, kOnWarningWords); }

  [[nodiscard]] bool skips_bad_files() const {
    return choice(Setting::kBadFiles, kBadFilesWords) == BadFiles::kSkip;
  }

  /// The host's limits, lowered to those that the settings give.
  [[nodiscard]] Limits limits(const Limits& host) const;

 private:
  /// What the user, inference or the profile chose, but not the default.
  [[nodiscard]] const char* chosen(Setting setting) const;

  Settings users_;
  Settings guesses_;
  Profile profile_ = Profile::kStandard;
};

}  // namespace xlsx
