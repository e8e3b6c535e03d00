#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <sstream>

namespace xlsx::test {

/// Runs a RapidCheck property as a part of a test case, from a fixed seed.
template <typename Property>
void check_property(int tries, Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = tries;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), report.str());
}

/// Any number from `least` to `most`, however small the case is.
template <typename Integer>
Integer any_from(Integer least, Integer most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Integer>(least, most + 1));
}

inline std::string any_of(std::initializer_list<const char*> choices) {
  return choices.begin()[any_from<std::size_t>(0, choices.size() - 1)];
}

}  // namespace xlsx::test
