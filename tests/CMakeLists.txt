find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Python3 3.11 REQUIRED)

add_library(xlsx_test_support STATIC fuzz/targets.cpp)
xlsx_add_sources(xlsx_test_support support)
target_link_libraries(xlsx_test_support PUBLIC xlsx_core PRIVATE PkgConfig::XLSX_PACKING)

if(XLSX_SANITIZE MATCHES fuzzer)
  add_executable(xlsx_fuzzer fuzz/fuzzer.cpp)
  target_include_directories(xlsx_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_options(xlsx_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(xlsx_fuzzer PRIVATE xlsx_test_support)
  return()
endif()

add_executable(xlsx_tests main.cpp)
xlsx_add_sources(xlsx_tests core+core/format host)
add_dependencies(xlsx_tests xlsx)
target_compile_definitions(xlsx_tests PRIVATE 
                           XLSX_LIBRARY="$<TARGET_FILE:xlsx>" XLSX_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
# The tests spend their time in the library, and take three times as long to compile with more.
target_compile_options(xlsx_tests PRIVATE -O0)
target_link_libraries(xlsx_tests PRIVATE xlsx_test_support doctest::doctest rapidcheck SQLite::SQLite3)
# The extension must find the tests' operator new, which can be made to fail.
set_target_properties(xlsx_tests PROPERTIES ENABLE_EXPORTS ON)

foreach(suite core properties sql host threads)
  add_test(NAME ${suite} COMMAND xlsx_tests --test-suite=${suite})
endforeach()
set_tests_properties(host PROPERTIES ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/host/leaks.supp")

# These use the sqlite3 shell or Python, which a sanitized library can't be loaded into.
if(NOT XLSX_SANITIZE)
  foreach(name layers manual release_pins scripts)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/shell")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "XLSX_LIBRARY=$<TARGET_FILE:xlsx>")
  endforeach()

  set(XLSX_LOADING_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python 3.11 or later that can load extensions")
  foreach(name command python text uploads)
    add_test(NAME ${name} COMMAND "${XLSX_LOADING_PYTHON}" -B -m unittest test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/shell")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "XLSX_LIBRARY=$<TARGET_FILE:xlsx>")
  endforeach()
endif()
