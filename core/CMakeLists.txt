# All third-party libraries. A build that brings its own defines this target first.
if(NOT TARGET xlsx_dependencies)
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(XLSX_PACKING REQUIRED IMPORTED_TARGET GLOBAL libzip libisal expat gumbo)
  pkg_check_modules(XLSX_TEXT REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n fmt)
  pkg_check_modules(XLSX_ARGON2 REQUIRED IMPORTED_TARGET GLOBAL libargon2)
  find_package(date REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_path(XLSX_FAST_FLOAT_HEADERS fast_float/fast_float.h REQUIRED)
  find_path(XLSX_CCTZ_HEADERS cctz/time_zone.h REQUIRED)
  find_path(XLSX_MBEDTLS_HEADERS mbedtls/aes.h REQUIRED)
  find_path(XLSX_BOOST_HEADERS boost/math/special_functions/beta.hpp REQUIRED)
  find_library(XLSX_CCTZ cctz REQUIRED)
  find_library(XLSX_MBEDCRYPTO mbedcrypto REQUIRED)

  add_library(xlsx_dependencies INTERFACE)
  target_include_directories(xlsx_dependencies SYSTEM INTERFACE
    ${XLSX_FAST_FLOAT_HEADERS} ${XLSX_CCTZ_HEADERS} ${XLSX_MBEDTLS_HEADERS} ${XLSX_BOOST_HEADERS})
  target_link_libraries(xlsx_dependencies INTERFACE
    PkgConfig::XLSX_PACKING PkgConfig::XLSX_TEXT PkgConfig::XLSX_ARGON2 ${XLSX_CCTZ} ${XLSX_MBEDCRYPTO}
    Threads::Threads date::date nlohmann_json::nlohmann_json)
endif()

add_library(xlsx_core STATIC)
# The scanner of xlsx has a small unit, because GCC inlines less in a large one.
xlsx_add_sources(xlsx_core base+os+intl+xml+container+numfmt+formula
                 model+opc+source+format format/xls+format/xlsb+format/ods format/xlsx
                 format/plain+format/held+format/delimited+format/html+format/xml2003
                 value+policy+words+infer layout read calc calc/functions write crypto+settings+definition+preview)
target_compile_options(xlsx_core PRIVATE $<$<BOOL:${XLSX_WERROR}>:-Werror>)
target_link_libraries(xlsx_core PUBLIC xlsx_dependencies)

# Compiled alone, because Boost takes long and rarely changes.
set_source_files_properties(calc/functions/special.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# One file implements os/system.h.
if(WIN32)
  # Compiled alone, so that the macros of <windows.h> reach no other file.
  set_source_files_properties(os/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_source_files_properties(os/posix.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_link_libraries(xlsx_core PRIVATE advapi32)
else()
  set_source_files_properties(os/windows.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
