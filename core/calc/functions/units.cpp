#include <algorithm>
#include <array>
#include <cmath>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"

namespace xlsx::calc {
namespace units {
namespace {

enum Measure : std::uint8_t {
  kMass,
  kLength,
  kTime,
  kPressure,
  kForce,
  kEnergy,
  kPower,
  kMagnetism,
  kTemperature,
  kVolume,
  kArea,
  kInformation,
  kSpeed
};

struct Unit {
  /// Each stands between spaces.
  std::string_view names;
  Measure measure;
  double size;
  /// The power to which it takes a prefix, or 0 if it takes none.
  int prefix_power = 0;
  /// What the ice point reads on a scale of temperature.
  double ice_point = 0;
};

constexpr double kPound = 453.59237;
constexpr double kGravity = 9.80665;
constexpr double kPoundForce = kPound * kGravity / 1000;
constexpr double kInch = 0.0254;
constexpr double kFoot = 0.3048;
constexpr double kYard = 0.9144;
constexpr double kMile = 1609.344;
constexpr double kSurveyMile = 5280 * 1200.0 / 3937;
constexpr double kSeaMile = 1852;
constexpr double kPoint = kInch / 72;
constexpr double kLightYear = 9.4607304725808e15;
constexpr double kHorsepower = 550 * kFoot * kPoundForce;
constexpr double kGallon = 0.003785411784;
constexpr double kImperialGallon = 0.00454609;

constexpr double square(double side) { return side * side; }
constexpr double cube(double side) { return side * side * side; }

constexpr auto kUnits = std::to_array<Unit>({
    {" g ", kMass, 1, 1},
    {" sg ", kMass, 1000 * kPoundForce / kFoot},
    {" lbm ", kMass, kPound},
    {" u ", kMass, 1.660538782e-24, 1},
    {" ozm ", kMass, kPound / 16},
    {" grain ", kMass, kPound / 7000},
    {" cwt shweight ", kMass, 100 * kPound},
    {" uk_cwt lcwt hweight ", kMass, 112 * kPound},
    {" stone ", kMass, 14 * kPound},
    {" ton ", kMass, 2000 * kPound},
    {" uk_ton LTON brton ", kMass, 2240 * kPound},
    {" m ", kLength, 1, 1},
    {" mi ", kLength, kMile},
    {" Nmi ", kLength, kSeaMile},
    {" in ", kLength, kInch},
    {" ft ", kLength, kFoot},
    {" yd ", kLength, kYard},
    {" ang ", kLength, 1e-10, 1},
    {" ell ", kLength, 45 * kInch},
    {" ly ", kLength, kLightYear, 1},
    {" parsec pc ", kLength, 3.0856775812815532e16, 1},
    {" Picapt Pica ", kLength, kPoint},
    {" pica ", kLength, 12 * kPoint},
    {" survey_mi ", kLength, kSurveyMile},
    {" yr ", kTime, 31'557'600},
    {" day d ", kTime, 86'400},
    {" hr ", kTime, 3600},
    {" mn min ", kTime, 60},
    {" sec s ", kTime, 1, 1},
    {" Pa p ", kPressure, 1, 1},
    {" atm at ", kPressure, 101'325, 1},
    {" mmHg ", kPressure, 133.322, 1},
    {" psi ", kPressure, kPoundForce / square(kInch)},
    {" Torr ", kPressure, 101'325.0 / 760},
    {" N ", kForce, 1, 1},
    {" dyn dy ", kForce, 1e-5, 1},
    {" lbf ", kForce, kPoundForce},
    {" pond ", kForce, kGravity / 1000, 1},
    {" J ", kEnergy, 1, 1},
    {" e ", kEnergy, 1e-7, 1},
    {" c ", kEnergy, 4.184, 1},
    {" cal ", kEnergy, 4.1868, 1},
    {" eV ev ", kEnergy, 1.602176487e-19, 1},
    {" HPh hh ", kEnergy, 3600 * kHorsepower},
    {" Wh wh ", kEnergy, 3600, 1},
    {" flb ", kEnergy, kFoot* kPoundForce},
    {" BTU btu ", kEnergy, 1055.05585262},
    {" HP h ", kPower, kHorsepower},
    {" PS ", kPower, 75 * kGravity},
    {" W w ", kPower, 1, 1},
    {" T ", kMagnetism, 1, 1},
    {" ga ", kMagnetism, 1e-4, 1},
    {" C cel ", kTemperature, 1},
    {" F fah ", kTemperature, 1 / 1.8, 0, 32},
    {" K kel ", kTemperature, 1, 1, 273.15},
    {" Rank ", kTemperature, 1 / 1.8, 0, 491.67},
    {" Reau ", kTemperature, 1.25},
    {" tsp ", kVolume, kGallon / 768},
    {" tspm ", kVolume, 5e-6},
    {" tbs ", kVolume, kGallon / 256},
    {" oz ", kVolume, kGallon / 128},
    {" cup ", kVolume, kGallon / 16},
    {" pt us_pt ", kVolume, kGallon / 8},
    {" uk_pt ", kVolume, kImperialGallon / 8, 1},
    {" qt ", kVolume, kGallon / 4},
    {" uk_qt ", kVolume, kImperialGallon / 4},
    {" gal ", kVolume, kGallon},
    {" uk_gal ", kVolume, kImperialGallon},
    {" l L lt ", kVolume, 0.001, 1},
    {" ang3 ang^3 ", kVolume, 1e-30, 3},
    {" barrel ", kVolume, 42 * kGallon},
    {" bushel ", kVolume, 2150.42 * cube(kInch)},
    {" ft3 ft^3 ", kVolume, cube(kFoot)},
    {" in3 in^3 ", kVolume, cube(kInch)},
    {" ly3 ly^3 ", kVolume, cube(kLightYear)},
    {" m3 m^3 ", kVolume, 1, 3},
    {" mi3 mi^3 ", kVolume, cube(kMile)},
    {" yd3 yd^3 ", kVolume, cube(kYard)},
    {" Nmi3 Nmi^3 ", kVolume, cube(kSeaMile)},
    {" Picapt3 Picapt^3 Pica3 Pica^3 ", kVolume, cube(kPoint)},
    {" GRT regton ", kVolume, 100 * cube(kFoot)},
    {" MTON ", kVolume, 40 * cube(kFoot)},
    {" uk_acre ", kArea, square(kMile) / 640},
    {" us_acre ", kArea, square(kSurveyMile) / 640},
    {" ang2 ang^2 ", kArea, 1e-20, 2},
    {" ar ", kArea, 100, 1},
    {" ft2 ft^2 ", kArea, square(kFoot)},
    {" ha ", kArea, 10'000},
    {" in2 in^2 ", kArea, square(kInch)},
    {" ly2 ly^2 ", kArea, square(kLightYear)},
    {" m2 m^2 ", kArea, 1, 2},
    {" Morgen ", kArea, 2500},
    {" mi2 mi^2 ", kArea, square(kMile)},
    {" Nmi2 Nmi^2 ", kArea, square(kSeaMile)},
    {" Picapt2 Picapt^2 Pica2 Pica^2 ", kArea, square(kPoint)},
    {" yd2 yd^2 ", kArea, square(kYard)},
    {" bit ", kInformation, 1, 1},
    {" byte ", kInformation, 8, 1},
    {" admkn ", kSpeed, 6080 * kFoot / 3600},
    {" kn ", kSpeed, kSeaMile / 3600},
    {" m/h m/hr ", kSpeed, 1.0 / 3600, 1},
    {" m/s m/sec ", kSpeed, 1, 1},
    {" mph ", kSpeed, kMile / 3600, 1},
});

struct Prefix {
  std::string_view name;
  double factor;
};

constexpr auto kPrefixes = std::to_array<Prefix>(
    {{"Y", 1e24},    {"Z", 1e21},    {"E", 1e18},    {"P", 1e15},    {"T", 1e12},    {"G", 1e9},
     {"M", 1e6},     {"k", 1e3},     {"h", 1e2},     {"da", 1e1},    {"e", 1e1},     {"d", 1e-1},
     {"c", 1e-2},    {"m", 1e-3},    {"u", 1e-6},    {"n", 1e-9},    {"p", 1e-12},   {"f", 1e-15},
     {"a", 1e-18},   {"z", 1e-21},   {"y", 1e-24},   {"Yi", 0x1p80}, {"Zi", 0x1p70}, {"Ei", 0x1p60},
     {"Pi", 0x1p50}, {"Ti", 0x1p40}, {"Gi", 0x1p30}, {"Mi", 0x1p20}, {"ki", 0x1p10}});

const Unit* find_unit(std::string_view name) {
  if (name.find(' ') != std::string_view::npos) return nullptr;
  const std::string word = " " + std::string(name) + " ";
  const auto* found = std::ranges::find_if(
      kUnits, [&](const Unit& unit) { return unit.names.find(word) != std::string_view::npos; });
  return found != kUnits.end() ? found : nullptr;
}

Unit unit_named(std::string_view name) {
  if (const Unit* unit = find_unit(name)) return *unit;
  for (const Prefix& prefix : kPrefixes) {
    const Unit* unit = name.starts_with(prefix.name) ? find_unit(name.substr(prefix.name.size())) : nullptr;
    if (unit == nullptr || unit->prefix_power == 0 ||
        (prefix.name.ends_with('i') && unit->measure != kInformation))
      continue;
    const double factor = std::pow(prefix.factor, unit->prefix_power);
    return {name, unit->measure, unit->size * factor, 0, unit->ice_point / factor};
  }
  throw Fault{ErrorCode::kNotAvailable};
}

double convert(Lone<double> number, Lone<std::string_view> from_name, Lone<std::string_view> to_name) {
  const Unit from = unit_named(from_name);
  const Unit to = unit_named(to_name);
  require(from.measure == to.measure, ErrorCode::kNotAvailable);
  if (from.size == to.size && from.ice_point == to.ice_point) return number;
  return (number - from.ice_point) * from.size / to.size + to.ice_point;
}

constexpr std::array kFunctions{function<convert>("CONVERT")};

}  // namespace
}  // namespace units

std::span<const Function> unit_functions() { return units::kFunctions; }

}  // namespace xlsx::calc
