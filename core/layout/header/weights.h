#pragma once

#include <algorithm>

namespace xlsx {

/// What one piece of evidence about a candidate, which runs from 0 to 1, adds to its score.
template <typename Evidence>
struct Weight {
  double Evidence::*sign;
  double points;
};

template <typename Evidence, typename Weights>
double score_of(const Evidence& evidence, const Weights& weights) {
  double score = 0;
  for (const Weight<Evidence>& weight : weights) score += evidence.*weight.sign * weight.points;
  return score;
}

/// Takes the place of a threshold: 0 up to `none`, 1 from `full` on, and a slope between them.
struct Ramp {
  double none;
  double full;

  constexpr double operator()(double amount) const {
    return std::clamp((amount - none) / (full - none), 0.0, 1.0);
  }
};

/// 0 if the whole is 0.
template <typename Part, typename Whole>
double share_of(Part part, Whole whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

}  // namespace xlsx
